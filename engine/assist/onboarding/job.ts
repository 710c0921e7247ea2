import { hashJson } from '#runtime/base/hash.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { fold } from '#shared/checks/text/fold.ts';
import { StudioError } from '#shared/errors.ts';
import { type Candidate, DOING, type Onboarding, type Stage } from '#shared/exchange/onboarding.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { freshId } from '#shared/workspace/ids.ts';
import type { RunningJob } from '../../jobs/control.ts';
import { frozenModel, type FrozenModel, thaw } from '../../jobs/frozen-model.ts';
import { JobRun, type Work } from '../../jobs/run.ts';
import { resumeWith, type Resumption, startJob } from '../../jobs/start.ts';
import { jobStore } from '../../jobs/store.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import { Studio } from '../../studio/studio.ts';
import { type Passage, pickPassages, prepareSource, readPassages } from './source.ts';
import { type Bench, isKnown, runCandidate, writeCandidate } from './steps.ts';

const AT_ONCE = 4;

interface Spec {
  name: string;
  questions: number;
  /** The documents, as hashes of stored content. */
  files: Record<string, string>;
  model: FrozenModel;
  judge: FrozenModel;
}

type Findings = Omit<Onboarding, 'job' | 'name'>;

export type OnboardingJobs = { onboarding: { about: Pick<Spec, 'name'>; spec: Spec; result: Findings } };

export function storedDocuments(
  studio: Studio,
  files: Spec['files'],
  unreadable: Findings['unreadable'] = [],
): Map<string, Buffer> {
  const readable = Object.entries(files).filter(([path]) => !unreadable.some(({ document }) => document === path));
  return new Map(readable.map(([path, hash]) => [path, blobsOf(studio).get(hash)]));
}

function discardRepeats(candidates: Candidate[]): void {
  const asked = new Set<string>();
  for (const candidate of candidates.filter(({ outcome }) => outcome === 'waiting')) {
    const question = fold(candidate.question);
    if (asked.has(question))
      Object.assign(candidate, { outcome: 'discarded', reason: 'Another passage gave the same question.' });
    asked.add(question);
  }
}

async function testSource(studio: Studio, run: JobRun, spec: Spec, models: Omit<Bench, 'signal'>, found: Findings) {
  const limit = Math.min(AT_ONCE, models.model.maxConcurrency ?? AT_ONCE);
  const inStage = <T>(stage: Stage, items: T[], work: (item: T, bench: Bench) => Promise<unknown>) => {
    found.stage = stage;
    return run.stage(
      DOING[stage],
      items,
      limit,
      async (item, signal) => void (await work(item, { ...models, signal })),
    );
  };
  const waiting = () => [...found.candidates.entries()].filter(([, { outcome }]) => outcome === 'waiting');

  const passages: Passage[][] = [];
  await inStage('reading', [...[...storedDocuments(studio, spec.files)].entries()], async ([at, [document, bytes]]) => {
    passages[at] = await readPassages(document, bytes, found.unreadable);
  });
  const picked = pickPassages(passages, spec.questions);
  if (picked.length === 0) throw new StudioError('invalid', 'The documents have no passage to ask about.');

  const written: Candidate[] = [];
  await inStage('writing', [...picked.entries()], async ([at, passage], bench) => {
    written[at] = await run.once(`write ${at}`, () => writeCandidate(passage, bench));
    found.candidates = Object.values(written);
  });
  discardRepeats(found.candidates);

  const id = freshId(spec.name, []);
  const agent = await prepareSource(studio, id, spec.name, storedDocuments(studio, spec.files, found.unreadable));
  try {
    await inStage('screening', waiting(), async ([at, candidate], bench) => {
      if (await run.once(`screen ${at}`, () => isKnown(candidate, agent.variant({ without: [id] }), bench)))
        Object.assign(candidate, { outcome: 'known', reason: 'The model answers this with no source.' });
    });
    await inStage('running', waiting(), async ([at, candidate], bench) =>
      Object.assign(candidate, await run.once(`run ${at}`, () => runCandidate(candidate, agent.variant(), bench))),
    );
  } finally {
    await agent.close();
  }
}

function workFor(studio: Studio, spec: Spec, model: ChosenModel, judge: ChosenModel): Work {
  const found: Findings = { stage: 'reading', documents: Object.keys(spec.files), unreadable: [], candidates: [] };
  return {
    topics: ['exchange'],
    models: [model, judge],
    perform: (run) =>
      testSource(studio, run, spec, { model: run.meter.watch(model), judge: run.meter.watch(judge) }, found),
    result: () => found,
  };
}

export function startSourceTest(
  studio: Studio,
  { name, questions, cap }: Pick<Spec, 'name' | 'questions'> & { cap?: Cap },
  documents: Map<string, Buffer>,
  { model, judge }: Omit<Bench, 'signal'>,
): Promise<RunningJob> {
  const files = Object.fromEntries([...documents].map(([path, bytes]) => [path, blobsOf(studio).put(bytes)]));
  const spec: Spec = { name, questions, files, model: frozenModel(model), judge: frozenModel(judge) };
  const job = { kind: 'onboarding', agent: '', about: { name }, spec, cap, purpose: hashJson(spec) } as const;
  return startJob(studio, job, workFor(studio, spec, model, judge));
}

export function resumeOnboarding(studio: Studio, id: string, resumption: Resumption): Promise<RunningJob> {
  return resumeWith(studio, id, resumption, async () => {
    const spec = jobStore<OnboardingJobs>(studio).spec(id);
    return workFor(studio, spec, await thaw(studio, spec.model), await thaw(studio, spec.judge));
  });
}
