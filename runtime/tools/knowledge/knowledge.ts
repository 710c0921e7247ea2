import { splitList } from '#shared/comma-list.ts';
import { messageOf } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import { failure, type Source } from '#shared/runs/result.ts';
import { addSpent, type Spent } from '#shared/runs/usage.ts';
import { contextBindings } from '#shared/tools/context.ts';
import { bundlePath } from '#shared/tools/data-paths.ts';
import { describeTool } from '#shared/tools/describe.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { hashJson } from '../../base/hash.ts';
import { recent } from '../../base/recent.ts';
import { passagesOf } from '../../formats/documents/passages.ts';
import { leftOutNote, readDocument } from '../../formats/documents/read-document.ts';
import { fold } from '../../formats/terms.ts';
import { openFilesIn } from '../guarded-data.ts';
import { pageOf } from '../paging.ts';
import type { LoadedKind, Perform, ToolCall, ToolContext } from '../tool.ts';
import { contextFilter } from './context-filter.ts';
import { keywordIndex, type Search } from './keyword-index.ts';

const PAGE_SIZE = 5;
const MAX_WARNINGS = 10;

const indexes = recent<{ passages: Source[]; search: Search }>(32);

/** A document that does not carry a label is shared by every value of it. */
function passesFilter(labels: JsonObject, filter: JsonObject): boolean {
  const written = new Map(Object.entries(labels).map(([key, value]) => [fold(key).trim(), value]));
  return Object.entries(filter).every(([key, wanted]) => {
    const value = written.get(fold(key).trim()) ?? '';
    // People write several values as “DE, UK”.
    const values = typeof value === 'string' ? [value, ...splitList(value)] : [value].flat();
    return value === '' || values.some((one) => fold(textOf(one)).trim() === fold(textOf(wanted)).trim());
  });
}

async function readCollection(definition: ToolOfKind<'knowledge'>, { bundle, data }: ToolContext) {
  const folder = bundlePath(bundle.id, definition.folder);
  const passages: Source[][] = [];
  const problems: string[] = [];
  const labelsByPath = new Map<string, JsonObject>();
  const gaps = new Map<string, string | undefined>();
  for (const path of (await data.list(folder)).filter(openFilesIn(folder, bundle, 'knowledge'))) {
    const name = path.slice(folder.length + 1);
    if (/(^|\/)(\.|~\$)/.test(name)) continue;
    try {
      const document = await readDocument(path, await data.read(path));
      const labels = { ...document.labels, ...definition.labels?.[name] };
      if (!passesFilter(labels, definition.filter ?? {})) continue;
      passages.push(passagesOf(path, document));
      labelsByPath.set(path, labels);
      gaps.set(path, leftOutNote(document));
      const blank = document.pages.flatMap(({ text, page }) => (page && !text.trim() ? [page] : []));
      if (blank.length > 0) problems.push(`${path} has no text on page ${blank.join(', ')}.`);
    } catch (error) {
      problems.push(messageOf(error));
    }
  }
  // Under a context, a file's name may be somebody else's business.
  const isPrivate = problems.length > 0 && contextBindings(definition).length > 0;
  const more = problems.length > MAX_WARNINGS ? [`And ${problems.length - MAX_WARNINGS} more.`] : [];
  const shown = isPrivate ? ['Some documents could not be read whole.'] : [...problems.slice(0, MAX_WARNINGS), ...more];
  return { folder, found: passages.flat(), labelsByPath, gaps, problems: shown };
}

export async function loadKnowledge(definition: ToolOfKind<'knowledge'>, context: ToolContext): Promise<LoadedKind> {
  const { folder, found, labelsByPath, gaps, problems } = await readCollection(definition, context);
  const visibleIn = contextFilter(definition, context.bundle.id, labelsByPath);
  const { passages, search } = await indexes(hashJson(found), async () => ({
    passages: found,
    search: keywordIndex(found),
  }));
  let rank = async (
    query: string,
    isVisible: (passage: Source) => boolean,
    _call: ToolCall,
    _onPaid: (spent: Spent) => void,
  ) => search(query).filter(isVisible);
  if (definition.embedding) {
    const { fuse, semanticSearch } = await import('./semantic.ts');
    const byMeaning = semanticSearch(context.environment, definition.embedding, passages);
    rank = async (query, isVisible, call, onPaid) =>
      fuse(search(query).filter(isVisible), await byMeaning(query, isVisible, call, onPaid));
  }

  const perform: Perform = async (args, call) => {
    const { signal, context: values } = call;
    const isVisible = visibleIn(values);
    if (passages.length === 0) {
      const filter = definition.filter ? ` for ${JSON.stringify(definition.filter)}` : '';
      return failure(problems.join(' ') || `There are no documents in ${folder}${filter}.`);
    }
    const query = args.query as string;
    const warnings = [...problems];
    let embeddings: Spent | undefined;
    const onPaid = (spent: Spent) => void (embeddings = addSpent(embeddings, spent));
    const ranked = await rank(query, isVisible, call, onPaid).catch((error: unknown) => {
      signal.throwIfAborted();
      warnings.push(`Only the words were searched, because semantic search failed: ${messageOf(error)}`);
      return search(query).filter(isVisible);
    });
    const { items: sources, next } = pageOf(ranked, args, PAGE_SIZE);
    const status = warnings.length > 0 ? 'partial' : 'success';
    // Nearly every document has a logo, so this is said only of those that were found.
    for (const path of new Set(sources.map(({ location }) => location))) {
      if (gaps.get(path)) warnings.push(`${path}. ${gaps.get(path)}`);
    }
    return {
      status,
      ...(warnings.length > 0 && { warnings }),
      payload: { total: ranked.length },
      summary: sources[0]
        ? 'Cite a passage by writing its id in square brackets.'
        : 'No passage matches. Try other words.',
      sources,
      next,
      embeddings,
    };
  };
  return { tools: [{ ...describeTool(definition), perform, isRanked: true, pagesPassages: true }] };
}
