import { StudioError } from '#shared/errors.ts';
import { plural } from '#shared/format.ts';
import { failure, success } from '#shared/runs/result.ts';
import { bundlePath } from '#shared/tools/data-paths.ts';
import { describeAs } from '#shared/tools/describe.ts';
import { FILE_CONTRACTS, FILE_TOOL_NAMES, type FileToolName } from '#shared/tools/kinds/files.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { bounded } from '../../base/bounded.ts';
import { sourceFor } from '../../formats/documents/source.ts';
import { openFilesIn } from '../guarded-data.ts';
import { pageOf } from '../paging.ts';
import { sandboxPath } from '../sandbox/path.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { LoadedKind, Perform, ToolContext } from '../tool.ts';
import { editableText, readableText } from './text.ts';

const PAGE = { files: 200, matches: 50, lines: 2000 };
const GREP_MS = 5000;
const EXCERPT = 160;

function existing(sandbox: Sandbox, path: string): Buffer {
  const content = sandbox.get(path);
  if (!content) throw new StudioError('not-found', `There is no file ${path}. Call list_files to see what there is.`);
  return content;
}

function filesUnder(sandbox: Sandbox, path: unknown) {
  const folder = typeof path === 'string' && path !== '/' ? sandboxPath(path) : '';
  const entries = sandbox.entries(folder);
  if (folder && entries.length === 0) {
    throw new StudioError('not-found', `There is nothing at ${folder}. Leave out the path to cover every file.`);
  }
  return entries;
}

function around(text: string, start: number, length: number): string {
  return text.slice(Math.max(0, start - EXCERPT), start + Math.min(length, 4 * EXCERPT) + EXCERPT).toWellFormed();
}

function linesOf(text: string): string[] {
  return text ? text.split(/(?<=\n)/) : [];
}

function save(sandbox: Sandbox, path: string, text: string, more?: object) {
  const change = sandbox.write(path, text);
  const state = { path: change.path, bytes: Buffer.byteLength(text), lines: linesOf(text).length };
  return { ...success({ ...state, created: change.before === null, ...more }), changes: [change] };
}

const performers: Record<FileToolName, Perform> = {
  async list_files(args, { sandbox }) {
    const all = filesUnder(sandbox, args.path);
    const { items, next } = pageOf(all, args, PAGE.files);
    const files = items.map(([path, content]) => ({ path, bytes: content.length }));
    return success({ total: all.length, files }, { next });
  },

  async grep_files(args, { sandbox }) {
    const pattern = new RegExp(args.pattern as string, 'i');
    const texts: { path: string; text: string }[] = [];
    const warnings: string[] = [];
    for (const [path, content] of filesUnder(sandbox, args.path)) {
      await readableText(path, content).then(
        (text) => texts.push({ path, text }),
        () => warnings.push(`${path} was not searched: it has no readable text.`),
      );
    }
    const all = bounded(GREP_MS, () =>
      texts.flatMap(({ path, text }) =>
        text.split(/\r?\n/).flatMap((line, index) => {
          const match = pattern.exec(line);
          return match ? [{ path, line: index + 1, text: around(line, match.index, match[0].length) }] : [];
        }),
      ),
    );
    if (!all) return failure('The search took too long. Use a simpler pattern, or keep to one folder.');
    const { items, next } = pageOf(all, args, PAGE.matches);
    const result = success({ total: all.length, matches: items }, { next });
    return warnings.length > 0 ? { ...result, status: 'partial', warnings } : result;
  },

  async read_file(args, { sandbox }) {
    const path = sandboxPath(args.path as string);
    const content = existing(sandbox, path);
    const lines = linesOf(await readableText(path, content));
    const { items, next } = pageOf(lines, args, PAGE.lines);
    if (items.length === 0 && lines.length > 0) return failure(`${path} has only ${plural(lines.length, 'line')}.`);
    sandbox.markRead(path, content);
    const text = items.join('');
    return success({ path, lines: lines.length, content: text }, { next, sources: [sourceFor(path, text)] });
  },

  async write_file(args, { sandbox }) {
    return save(sandbox, args.path as string, args.content as string);
  },

  async edit_file(args, { sandbox }) {
    const edit = args as { path: string; old: string; new: string; all?: boolean };
    const content = existing(sandbox, edit.path);
    sandbox.requireRead(edit.path);
    const text = editableText(edit.path, content);
    // Models write \n even where the file has \r\n.
    const inFileStyle = (part: string) =>
      /\r\n/.test(text) && !/(?<!\r)\n/.test(text) ? part.replace(/\r?\n/g, '\r\n') : part;
    const [before = '', ...rest] = text.split(inFileStyle(edit.old));
    if (rest.length === 0) return failure(`That text is not in ${edit.path}. Copy it exactly as read_file shows it.`);
    if (rest.length > 1 && !edit.all) {
      return failure(`That text occurs ${rest.length} times in ${edit.path}. Include more around it, or set “all”.`);
    }
    const edited = [before, ...rest].join(inFileStyle(edit.new));
    return save(sandbox, edit.path, edited, {
      replaced: rest.length,
      excerpt: around(edited, before.length, edit.new.length),
    });
  },
};

export async function loadFiles(definition: ToolOfKind<'files'>, { bundle, data }: ToolContext): Promise<LoadedKind> {
  const seed = new Map<string, Buffer>();
  if (definition.folder !== undefined) {
    const folder = bundlePath(bundle.id, definition.folder);
    const mount = sandboxPath((definition.mount ?? '').replace(/^\//, ''));
    for (const file of (await data.list(folder)).filter(openFilesIn(folder, bundle, 'files'))) {
      const inner = file.slice(file === folder ? file.lastIndexOf('/') : folder.length);
      seed.set(sandboxPath(`./${mount}${inner}`), await data.read(file));
    }
  }
  const tools = FILE_TOOL_NAMES.map((name) => ({
    ...describeAs(definition, name, FILE_CONTRACTS[name]),
    perform: performers[name],
  }));
  return { tools, seed };
}
