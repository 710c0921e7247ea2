import { basename, dirname, join, resolve } from 'node:path';
import { Argument, type Command } from 'commander';
import type { Exported } from '#engine/exchange/export.ts';
import { replaceFile } from '#runtime/base/replace-file.ts';
import type { Studio } from '#engine/studio/studio.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { positiveInteger, withStudio } from '../command.ts';

const DEFAULT_FORMATS = { thread: 'html', eval: 'html', agent: 'typescript', bundle: 'zip' };
const FORMATS_BY_ENDING = { '.json': 'json', '.csv': 'csv', '.xml': 'junit', '.md': 'markdown' };
const SKILL_ENDING = /\.(?:md|skill|skill\.zip)$/i;

type Kind = keyof typeof DEFAULT_FORMATS;

interface ExportFlags {
  format?: string;
  out?: string;
  release?: number;
  prompts?: boolean;
  toolData: boolean;
}

function formatOf(kind: Kind, { format, out = '' }: ExportFlags): string {
  if (format) return format;
  if (kind === 'bundle' && SKILL_ENDING.test(out)) return 'skill';
  const byEnding = Object.entries(FORMATS_BY_ENDING).find(([ending]) => out.toLowerCase().endsWith(ending));
  return byEnding?.[1] ?? DEFAULT_FORMATS[kind];
}

async function exported(studio: Studio, kind: Kind, id: string, flags: ExportFlags): Promise<Exported> {
  const format = formatOf(kind, flags);
  const { prompts, toolData, release, out } = flags;
  if (release !== undefined && kind !== 'agent')
    throw new StudioError('invalid', '--release applies to an agent only.');
  if (kind === 'agent' || kind === 'bundle') {
    if (prompts !== undefined || !toolData)
      throw new StudioError('invalid', '--prompts, --no-prompts and --no-tool-data apply to a thread or an eval only.');
    const { exportObject } = await import('#engine/exchange/export.ts');
    return exportObject(studio, { kind, id }, format, { release, from: resolve(out ? dirname(out) : '.') });
  }
  const { exportShared } = await import('#engine/exchange/sharing/export.ts');
  // A page is made to be handed on. The other formats are read by programs, which need them whole.
  const include = { prompts: prompts ?? format !== 'html', toolData };
  const { name, text } = await exportShared(studio, { kind, id, format, include });
  return { name, bytes: Buffer.from(text), notes: [] };
}

function write(path: string, bytes: Buffer): void {
  try {
    replaceFile(path, bytes);
  } catch (error) {
    throw new StudioError('invalid', `${path} cannot be written: ${messageOf(error)}`);
  }
}

/** A skill is a folder, unless `out` names a zip or the one Markdown file. */
function save(out: string, { name, bytes, folder, notes }: Exported): void {
  if (!folder || /\.(?:zip|skill)$/i.test(out)) return write(out, bytes);
  const [skill] = name.split('.');
  const parent = basename(resolve(/\.md$/i.test(out) ? dirname(out) : out));
  if (parent !== skill)
    notes.push(`A skill’s folder must have its name. Rename “${parent}” to “${skill}” before you install it.`);
  for (const [path, content] of folder) {
    if (!/\.md$/i.test(out)) write(join(out, path), content);
    else if (path === 'SKILL.md') write(out, content);
    else notes.push(`${path} is left out. Name a folder with --out to get it too.`);
  }
}

export function registerExport(parent: Command): void {
  parent
    .command('export')
    .description('write a thread, an eval, an agent or a bundle to a file')
    .addArgument(new Argument('<kind>').choices(Object.keys(DEFAULT_FORMATS)))
    .argument('<id>')
    .option(
      '--format <format>',
      'thread: html, json, otlp; eval: html, json, csv, junit, markdown; agent: typescript, json; bundle: zip, skill',
    )
    .option('--out <file>', 'where to write (default: a name made from the id)')
    .option('--release <n>', 'export this release of the agent instead of the agent as it is now', positiveInteger)
    .option('--prompts', 'put prompts and instructions in an html page, which has none by default')
    .option('--no-prompts', 'leave prompts and instructions out of a thread or an eval')
    .option('--no-tool-data', 'leave tool arguments and results out of a thread or an eval')
    .action((kind: Kind, id: string, flags: ExportFlags, command: Command) =>
      withStudio(command, async (studio) => {
        const result = await exported(studio, kind, id, flags);
        const file = flags.out ?? result.name;
        save(file, result);
        return {
          json: { file: resolve(file), notes: result.notes },
          text: [`Wrote ${file}.`, ...result.notes].join('\n'),
        };
      }),
    );
}
