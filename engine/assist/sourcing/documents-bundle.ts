import type { Candidate, Tested } from '#shared/exchange/onboarding.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { takenIds } from '#shared/workspace/object-kinds.ts';
import type { Case } from '#shared/workspace/suite.ts';
import { caseIds } from '../../exchange/cases/case-ids.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { checksFor } from '../onboarding/audit.ts';
import { documentPath, DOCUMENTS_FOLDER, sourceBundle } from '../onboarding/source.ts';
import { SAVED_AS, sourcingJobs } from './board.ts';

export function readableFiles(files: Record<string, string>, unreadable: Tested['unreadable']): Record<string, string> {
  return Object.fromEntries(
    Object.entries(files).filter(([path]) => !unreadable.some(({ document }) => document === path)),
  );
}

function casesFrom(candidates: Candidate[], model: string): Case[] {
  const ids = caseIds([]);
  return candidates.map((candidate) => {
    const { question, document, passage } = candidate;
    const source = `${DOCUMENTS_FOLDER}/${document}`;
    const expect = checksFor(candidate, { retrieves: source, cites: DOCUMENTS_FOLDER });
    return { id: ids.fromText(question), input: question, expect, generated: { model, source, passage } };
  });
}

/** Makes a bundle of the documents and their cases, as one step that can be undone. */
export async function addDocuments(studio: Studio, job: string, { candidates, unreadable }: Tested): Promise<void> {
  const [jobs, workspace] = [sourcingJobs(studio), workspaceOf(studio)];
  const { name, files, model } = jobs.spec<'onboarding'>(job);
  const taken = [...takenIds(await workspace.load(), 'bundle')];
  if (taken.includes(jobs.step<string>(job, SAVED_AS) ?? '')) return;
  const id = freshId(name, taken);
  const documents = Object.entries(readableFiles(files, unreadable)).map(([path, hash]): Edit => ({
    op: 'write-file',
    path: documentPath(id, path),
    content: { base64: blobsOf(studio).get(hash).toString('base64') },
  }));
  const fields = { ...sourceBundle(id, name), cases: casesFrom(candidates, model.ref) };
  await workspace.edit(`Add the source ${name}`, [
    { op: 'create', target: { kind: 'bundle', id }, fields },
    ...documents,
  ]);
  jobs.saveStep(job, SAVED_AS, id);
}
