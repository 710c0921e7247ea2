import { hashJson } from '#runtime/base/hash.ts';
import { chooseRealModel } from '#runtime/models/ask-json.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import type { NewDocuments, SourceRef } from '#shared/api/sourcing.ts';
import type { Tested } from '#shared/exchange/onboarding.ts';
import { sourcesOf } from '#shared/present/citations.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { isPrivateFile } from '../../exchange/bundles/bundle-files.ts';
import type { RunningJob } from '../../jobs/control.ts';
import { frozenModel, thaw } from '../../jobs/frozen-model.ts';
import type { JobRun, Work } from '../../jobs/run.ts';
import { resumeWith, type Resumption, startJob } from '../../jobs/start.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { AT_ONCE, examine, twoRounds } from '../onboarding/examine.ts';
import { DOCUMENTS_FOLDER, type Passage, prepareSource, readPassages } from '../onboarding/source.ts';
import type { Audit, Bench } from '../onboarding/steps.ts';
import { type DocumentsTestSpec, sourcingJobs } from './board.ts';
import { decideIfClear } from './decide.ts';
import { storedDocuments } from './documents-bundle.ts';
import { chooseJudge } from './judge.ts';

const audit: Audit = ({ document }, { events }) => ({
  wasRetrieved: sourcesOf(events).some(({ location }) => location.endsWith(`/${DOCUMENTS_FOLDER}/${document}`)),
});

async function testDocuments(
  studio: Studio,
  run: JobRun,
  spec: DocumentsTestSpec,
  models: Omit<Bench, 'signal'>,
  found: Tested,
) {
  const passages: Passage[][] = [];
  const documents = [...[...storedDocuments(studio, spec.files)].entries()];
  await run.stage('Reading the documents', documents, AT_ONCE, async ([at, [document, bytes]]) => {
    passages[at] = await readPassages(document, bytes, found.unreadable);
  });
  const bundle = freshId(spec.name, []);
  const agent = await prepareSource(studio, bundle, spec.name, storedDocuments(studio, spec.files, found.unreadable));
  try {
    await examine(
      run,
      twoRounds(passages.flat(), spec.questions),
      { ...models, writer: models.model, subject: spec.name, agent, bundle, audit },
      found,
    );
  } finally {
    await agent.close();
  }
  await decideIfClear(studio, { need: run.id, site: '' }, run.id, found);
}

function workFor(studio: Studio, spec: DocumentsTestSpec, model: ChosenModel, judge: ChosenModel): Work {
  const found = { documents: Object.keys(spec.files), unreadable: [], candidates: [] };
  return {
    topics: ['exchange'],
    models: [model, judge],
    perform: (run) =>
      testDocuments(studio, run, spec, { model: run.meter.watch(model), judge: run.meter.watch(judge) }, found),
    result: () => found,
  };
}

export async function startDocumentsTest(
  studio: Studio,
  { name, questions, cap, ...input }: NewDocuments,
  uploaded: Map<string, Buffer>,
): Promise<SourceRef> {
  const model = await chooseRealModel(studio.host, input.model);
  const judge = await chooseJudge(studio, model);
  const documents = [...uploaded].filter(([path]) => !isPrivateFile(path));
  const files = Object.fromEntries(documents.map(([path, bytes]) => [path, blobsOf(studio).put(bytes)]));
  const spec: DocumentsTestSpec = { name, questions, files, model: frozenModel(model), judge: frozenModel(judge) };
  const job = { kind: 'onboarding', agent: '', about: { name }, spec, cap, purpose: hashJson(spec) } as const;
  return { need: (await startJob(studio, job, workFor(studio, spec, model, judge))).id, site: '' };
}

export function resumeDocumentsTest(studio: Studio, id: string, resumption: Resumption): Promise<RunningJob> {
  return resumeWith(studio, id, resumption, async () => {
    const spec = sourcingJobs(studio).spec<'onboarding'>(id);
    return workFor(studio, spec, await thaw(studio, spec.model), await thaw(studio, spec.judge));
  });
}
