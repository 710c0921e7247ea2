import { hashJson } from '#runtime/base/hash.ts';
import { chooseRealModel } from '#runtime/models/ask-json.ts';
import type { NewDocuments, SourceRef } from '#shared/api/sourcing.ts';
import { withNested } from '#shared/config/resolve.ts';
import type { Tested } from '#shared/exchange/onboarding.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { isPrivateFile } from '../../exchange/bundles/bundle-files.ts';
import type { RunningJob } from '../../jobs/control.ts';
import { frozenModel, thaw } from '../../jobs/frozen-model.ts';
import type { JobRun, Work } from '../../jobs/run.ts';
import { resumeWith, type Resumption, startJob } from '../../jobs/start.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { freezeConfig } from '../../workspace/freeze.ts';
import { runnableConfig } from '../../workspace/runnable-config.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { type Audit, auditTrace } from '../onboarding/audit.ts';
import { AT_ONCE, examine, type Models, twoRounds } from '../onboarding/examine.ts';
import { documentPath, type Passage, prepareSource, readPassages } from '../onboarding/source.ts';
import { type DocumentsTestSpec, sourcingJobs } from './board.ts';
import { decideIfClear } from './decide.ts';
import { readableFiles } from './documents-bundle.ts';
import { chooseJudge } from './judge.ts';

function auditFor(bundle: string): Audit {
  return ({ document }, trial) =>
    auditTrace(trial, {
      retrieve: ({ location }) => location === documentPath(bundle, document),
      cite: ({ location }) => location.startsWith(documentPath(bundle, '')),
    });
}

async function testDocuments(studio: Studio, run: JobRun, spec: DocumentsTestSpec, models: Models, found: Tested) {
  const passages: Passage[][] = [];
  const documents = [...Object.entries(spec.files).entries()];
  await run.stage('Reading the documents', documents, AT_ONCE, async ([at, [document, hash]]) => {
    passages[at] = await readPassages(document, blobsOf(studio).get(hash), found.unreadable);
  });
  const snapshot = spec.agent?.snapshot;
  const bundle = freshId(
    spec.name,
    withNested(snapshot?.config.bundles ?? []).map(({ id }) => id),
  );
  const agent = await prepareSource(studio, bundle, spec.name, readableFiles(spec.files, found.unreadable), snapshot);
  try {
    const examinee = { ...models, subject: spec.name, agent, bundle, audit: auditFor(bundle) };
    await examine(run, twoRounds(passages.flat(), spec.questions), examinee, found);
  } finally {
    await agent.close();
  }
  await decideIfClear(studio, { need: run.id, site: '' }, run.id, found);
}

function workFor(studio: Studio, spec: DocumentsTestSpec, models: Models): Work {
  const found = { documents: Object.keys(spec.files), unreadable: [], candidates: [] };
  return {
    topics: ['exchange'],
    // The board names the first as the writer of the questions.
    models: [models.writer, models.model, models.judge],
    perform: (run) => testDocuments(studio, run, spec, models, found),
    result: () => found,
  };
}

export async function startDocumentsTest(
  studio: Studio,
  { name, questions, cap, agent, ...input }: NewDocuments,
  uploaded: Map<string, Buffer>,
): Promise<SourceRef> {
  const config = agent === undefined ? undefined : runnableConfig(await workspaceOf(studio).load(), agent);
  const writer = await chooseRealModel(studio.host, input.model);
  const model = config ? await chooseRealModel(studio.host, config.model, config.reasoning) : writer;
  const judge = await chooseJudge(studio, writer);
  const documents = [...uploaded].filter(([path]) => !isPrivateFile(path));
  const spec: DocumentsTestSpec = {
    name,
    questions,
    files: Object.fromEntries(documents.map(([path, bytes]) => [path, blobsOf(studio).put(bytes)])),
    model: frozenModel(writer),
    judge: frozenModel(judge),
    agent: config && { snapshot: await freezeConfig(studio, config), model: frozenModel(model) },
  };
  const job = { kind: 'onboarding', agent: '', about: { name, agent }, spec, cap, purpose: hashJson(spec) } as const;
  return { need: (await startJob(studio, job, workFor(studio, spec, { writer, model, judge }))).id, site: '' };
}

export function resumeDocumentsTest(studio: Studio, id: string, resumption: Resumption): Promise<RunningJob> {
  return resumeWith(studio, id, resumption, async () => {
    const spec = sourcingJobs(studio).spec<'onboarding'>(id);
    const writer = await thaw(studio, spec.model);
    const model = spec.agent ? await thaw(studio, spec.agent.model) : writer;
    return workFor(studio, spec, { writer, model, judge: await thaw(studio, spec.judge) });
  });
}
