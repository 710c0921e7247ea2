import type { Candidate, Tested } from '#shared/exchange/onboarding.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { takenIds } from '#shared/workspace/object-kinds.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Case } from '#shared/workspace/suite.ts';
import { caseIds } from '../../exchange/cases/case-ids.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { DOCUMENTS_FOLDER, sourceBundle } from '../onboarding/source.ts';
import { SAVED_AS, sourcingJobs } from './board.ts';

export function storedDocuments(
  studio: Studio,
  files: Record<string, string>,
  unreadable: Tested['unreadable'] = [],
): Map<string, Buffer> {
  const readable = Object.entries(files).filter(([path]) => !unreadable.some(({ document }) => document === path));
  return new Map(readable.map(([path, hash]) => [path, blobsOf(studio).get(hash)]));
}

function casesFrom(candidates: Candidate[], model: string): Case[] {
  const ids = caseIds([]);
  return candidates.map(({ question, answer, document, passage, outcome, wasRetrieved }) => {
    const source = `${DOCUMENTS_FOLDER}/${document}`;
    // An answer that was right from another document must pass in later runs too.
    const expect = outcome === 'passed' && !wasRetrieved ? [{ answer }] : [{ retrieves: source }, { answer }];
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
  const documents = [...storedDocuments(studio, files, unreadable)].map(([path, bytes]): Edit => ({
    op: 'write-file',
    path: `${paths.bundleFolder(id)}/${DOCUMENTS_FOLDER}/${path}`,
    content: { base64: bytes.toString('base64') },
  }));
  const fields = { ...sourceBundle(id, name), cases: casesFrom(candidates, model.ref) };
  await workspace.edit(`Add the source ${name}`, [
    { op: 'create', target: { kind: 'bundle', id }, fields },
    ...documents,
  ]);
  jobs.saveStep(job, SAVED_AS, id);
}
