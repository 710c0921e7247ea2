import { passagesOf } from '#runtime/formats/documents/passages.ts';
import { readDocument } from '#runtime/formats/documents/read-document.ts';
import { prepareAgent, type PreparedAgent } from '#runtime/harness/prepare.ts';
import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import { fillText } from '#shared/config/fill.ts';
import { resolveBundles } from '#shared/config/resolve.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { Tested } from '#shared/exchange/onboarding.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { paths } from '#shared/workspace/paths.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { toolEnvironmentOf } from '../../workspace/tool-environment.ts';

export const DOCUMENTS_FOLDER = 'documents';
/** A shorter passage is a heading or a caption, with nothing to ask about. */
export const LEAST_PASSAGE_BYTES = 40;

export interface Passage {
  document: string;
  passage: string;
}

export const documentPath = (bundle: string, path: string) =>
  `${paths.bundleFolder(bundle)}/${DOCUMENTS_FOLDER}/${path}`;

/** The bundle that a source becomes. The one that is tested is the one that is saved. */
export function sourceBundle(
  id: string,
  name: string,
): Required<Pick<Bundle, 'name' | 'summary' | 'instructions' | 'tools'>> {
  const tool = `search_${id.replace(/[^a-z\d]+/g, '_').replace(/^_|_$/g, '') || 'documents'}`;
  return {
    name,
    summary: `Answers questions from ${name}.`,
    instructions: `Use the ${tool} tool to answer every question that ${name} may cover, and cite the passages that you use.\n`,
    tools: [
      { kind: 'knowledge', name: tool, description: `Searches the documents of ${name}.`, folder: DOCUMENTS_FOLDER },
    ],
  };
}

/** The agent with that bundle added, or else one that has no other. A rejected source leaves nothing behind. */
export function prepareSource(
  studio: Studio,
  id: string,
  name: string,
  files: Record<string, string>,
  agent?: ConfigSnapshot,
): Promise<PreparedAgent> {
  const bundle: Bundle = { id, ...sourceBundle(id, name), parameters: {}, toolLines: [] };
  const bundles = resolveBundles({ agents: [], bundles: [bundle] }, [{ use: id }], []);
  const config = agent
    ? { ...agent.config, bundles: [...agent.config.bundles, ...bundles] }
    : { agent: id, name, model: '', systemPrompt: fillText('', {}, paths.agent(id)), bundles };
  const documents = Object.entries(files).map(([path, hash]) => [documentPath(id, path), hash] as const);
  const data = { ...agent?.data, ...Object.fromEntries(documents) };
  return prepareAgent(toolEnvironmentOf(studio), { config, data }, { blobs: blobsOf(studio) });
}

/** Each readable document's passages, cut as the search tool cuts them. */
export async function readPassages(
  document: string,
  bytes: Buffer,
  unreadable: Tested['unreadable'],
): Promise<Passage[]> {
  try {
    const passages = passagesOf(document, await readDocument(document, bytes));
    if (passages.length === 0) throw new StudioError('invalid', 'It has no text.');
    return passages
      .filter(({ passage }) => Buffer.byteLength(passage) >= LEAST_PASSAGE_BYTES)
      .map(({ passage }) => ({ document, passage }));
  } catch (error) {
    unreadable.push({ document, reason: messageOf(error) });
    return [];
  }
}

/** Takes turns among the documents, so that a long one cannot crowd out the others, and spreads evenly within each. */
export function pickPassages(documents: Passage[][], count: number): Passage[] {
  const shares = documents.map(() => 0);
  let left = Math.min(count, documents.flat().length);
  for (let round = 0; left > 0; round++) {
    for (const [index, { length }] of documents.entries()) {
      if (left === 0 || round >= length) continue;
      shares[index] = round + 1;
      left--;
    }
  }
  return documents.flatMap((passages, index) => {
    const share = shares[index] ?? 0;
    return Array.from(
      { length: share },
      (_, n) => passages[Math.floor(((n + 0.5) * passages.length) / share)] ?? [],
    ).flat();
  });
}
