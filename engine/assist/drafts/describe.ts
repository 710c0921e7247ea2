import { posix } from 'node:path';
import { z } from 'zod';
import { splitSentences } from '#runtime/formats/sentences.ts';
import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import type { Blobs } from '#runtime/base/blobs.ts';
import { readCollections, isTableFile, readStores } from '#runtime/tools/records/read-store.ts';
import { type ResolvedBundle, resolveBundles } from '#shared/config/resolve.ts';
import type { DraftedBundle } from '#shared/drafts/draft.ts';
import { messageOf } from '#shared/errors.ts';
import type { Collections } from '#shared/records/records.ts';
import { definitionName } from '#shared/tools/describe.ts';
import { freshId } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { readStems } from '../../conflicts/shortlist.ts';
import { isPrivateFile } from '../../exchange/bundles/bundle-files.ts';
import { DOCUMENTS_FOLDER, readPassages, sourceBundle } from '../onboarding/source.ts';
import { ask, words, type Writer } from './ask.ts';
import { asUnwritten, type Drafting } from './cases.ts';
import { inOneLine } from '../../evals/sentence-coverage.ts';
import { asCollections, planCollections, writeSamples } from './describe-data.ts';
import { lookupById, planTools, writeTool } from './describe-tools.ts';
import { configAlone } from './subject.ts';

const RECORDS_FOLDER = 'records';
export const SAMPLES_FILE = `${RECORDS_FOLDER}/samples.json`;

const LIMIT = /\b(?:always|never|must|not|cannot|only|unless)\b|n['’]t\b|\d|必须|不得|不能|禁止|不要/i;

const FOR_AN_OUTLINE = `An assistant is described. Write, in the description's language:
"name": two or three words for what it handles.
"summary": one short sentence on what it does.
"rules": its few instructions, each one short imperative sentence. Keep every condition and figure of the description, and add none of your own.`;

const outlineSchema = z.object({ name: words(60), summary: words(240), rules: z.array(words(400)).min(1).max(12) });

export interface Description {
  text: string;
  /** By their path in the bundle: hashes of stored content. */
  files: Record<string, string>;
  /** Ids of bundles and names of stores, which the new one must not share by accident. */
  taken: string[];
}

/** Tables and JSON become records, and the rest documents. What cannot be read as either is left out and named. */
export async function sortFiles(
  given: Map<string, Buffer>,
  blobs: Blobs,
): Promise<{ files: Description['files']; notes: string[] }> {
  const files: Description['files'] = {};
  const unreadable: { document: string; reason: string }[] = [];
  for (const [document, bytes] of given) {
    const before = unreadable.length;
    const holdsRecords = /\.json$/i.test(document) || (isTableFile(document) && !/\.txt$/i.test(document));
    if (isPrivateFile(document)) unreadable.push({ document, reason: 'It is hidden, or may hold a credential.' });
    else if (!holdsRecords) await readPassages(document, bytes, unreadable);
    else
      await readCollections(bytes, document).catch((error: unknown) =>
        unreadable.push({ document, reason: messageOf(error) }),
      );
    if (unreadable.length === before)
      files[posix.join(holdsRecords ? RECORDS_FOLDER : DOCUMENTS_FOLDER, document)] = blobs.put(bytes);
  }
  return { files, notes: unreadable.map(({ document, reason }) => `${document} was left out. ${reason}`) };
}

async function givenRecords({ files }: Description, blobs: Blobs): Promise<Collections | undefined> {
  const listed = Object.keys(files).filter((path) => path.startsWith(`${RECORDS_FOLDER}/`));
  if (listed.length === 0) return undefined;
  const data = { list: async () => listed, read: async (path: string) => blobs.get(files[path] ?? '') };
  return (await readStores([{ store: RECORDS_FOLDER, bundle: '', path: RECORDS_FOLDER }], data)).get(RECORDS_FOLDER)
    ?.collections;
}

/** A small model drops limits and bans. The author's sentences with one are kept as written, unless a rule has their words. */
function lostRules(description: string, rules: string[]): string[] {
  const said = new Set(rules.flatMap(readStems));
  return splitSentences(description)
    .map(({ text }) => text)
    .filter((text) => LIMIT.test(text) && readStems(text).some((stem) => !said.has(stem)));
}

/** Each step asks for one thing. Only an outline that cannot be used ends the draft. */
export async function draftBundle(
  { run, model, found }: Drafting,
  description: Description,
  blobs: Blobs,
): Promise<DraftedBundle> {
  const step = async <T>(stage: string, work: (writer: Writer) => Promise<T>): Promise<T> => {
    let value: T | undefined;
    await run.stage(
      stage,
      [stage],
      1,
      async (key, signal) => void (value = await run.once(key, () => work({ model, signal }))),
    );
    return value as T;
  };
  const optional = async <T>(
    doing: string,
    what: string,
    work: (writer: Writer) => Promise<T>,
  ): Promise<T | undefined> => {
    const result = await step(`${doing} ${what}`, (writer) => work(writer).then((value) => ({ value }), asUnwritten));
    if ('value' in result) return result.value;
    found.notes.push(`The draft lacks ${what}. ${result.reason}`);
    return undefined;
  };
  const { text } = description;
  const files = Object.keys(description.files);
  const hasDocuments = files.some((path) => path.startsWith(`${DOCUMENTS_FOLDER}/`));
  const given = await givenRecords(description, blobs);

  const outline = await step('Writing the instructions', (writer) =>
    ask(outlineSchema, writer, FOR_AN_OUTLINE, { description: text }),
  );
  const name = inOneLine(outline.name).replace(/(\p{Ll}{2})(\p{Lu})/gu, '$1 $2');
  const id = freshId(name, description.taken);

  const samples: NonNullable<DraftedBundle['samples']> = {};
  const plans = given
    ? []
    : await optional('Choosing', 'the kinds of record', (writer) => planCollections(text, writer));
  for (const plan of plans ?? []) {
    const earlier = Object.fromEntries(
      Object.entries(samples).map(([other, records]) => [other, Object.keys(records)]),
    );
    const records = await optional('Making up', `sample ${plan.name}`, (writer) =>
      writeSamples(text, plan, earlier, writer),
    );
    if (records) samples[plan.name] = records;
  }
  const collections = given ?? asCollections(samples);

  const source = sourceBundle(id, name);
  const tools: ToolDefinition[] = [
    ...(hasDocuments ? source.tools : []),
    ...[...collections.keys()].map((collection, at) => lookupById(id, collection, at)),
  ];
  for (const plan of (await optional('Choosing', 'the tools', (writer) => planTools(text, collections, writer))) ??
    []) {
    if (tools.some((tool) => definitionName(tool) === plan.name)) continue;
    const tool = await optional('Writing', `the tool ${plan.name}`, (writer) =>
      writeTool(plan, { description: text, store: id, collections }, writer),
    );
    if (tool) tools.push(tool);
  }

  const rules = [
    ...new Set([...outline.rules, ...lostRules(text, outline.rules)].map(inOneLine)),
    ...(hasDocuments ? [source.instructions.trim()] : []),
  ];
  return {
    id,
    name,
    summary: inOneLine(outline.summary),
    instructions: `## ${name}\n\n${rules.map((rule) => `- ${rule}\n`).join('')}`,
    tools,
    ...(collections.size > 0 && { records: { [id]: given ? RECORDS_FOLDER : SAMPLES_FILE } }),
    ...(!given && collections.size > 0 && { samples }),
    files,
  };
}

/** The data files of a drafted bundle, by their path in it: hashes of stored content. */
export function dataFiles({ samples }: DraftedBundle, { files }: Description, blobs: Blobs): Record<string, string> {
  return {
    ...files,
    ...(samples && { [SAMPLES_FILE]: blobs.put(Buffer.from(`${JSON.stringify(samples, null, 2)}\n`)) }),
  };
}

/** It runs from the history alone, so a rejected draft leaves nothing in the workspace. */
export function draftSnapshot(drafted: DraftedBundle, description: Description, blobs: Blobs): ConfigSnapshot {
  const [bundle] = resolveBundles(
    { agents: [], bundles: [{ ...drafted, parameters: {}, toolLines: [] }] },
    [{ use: drafted.id }],
    [],
  );
  const data = Object.entries(dataFiles(drafted, description, blobs)).map(
    ([path, hash]) => [`${paths.bundleFolder(drafted.id)}/${path}`, hash] as const,
  );
  return { config: configAlone(bundle as ResolvedBundle), data: Object.fromEntries(data) };
}
