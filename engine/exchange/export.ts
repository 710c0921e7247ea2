import { zipSync } from 'fflate';
import { StudioError } from '#shared/errors.ts';
import { EXPORT_FORMATS } from '#shared/exchange/bundles.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Studio } from '../studio/studio.ts';
import { exportBundle } from './bundles/bundle-zip.ts';
import { exportSkill } from './bundles/export-skill.ts';

export interface Exported {
  name: string;
  bytes: Buffer;
  notes: string[];
  /** What a skill's zip holds, for writing it as a folder instead. */
  folder?: Map<string, Buffer>;
}

export interface AgentExportOptions {
  /** Default: the agent as it is now. */
  release?: number;
  /** The folder that the file is going to, if known. */
  from?: string;
}

/** One fixed date, so that equal content gives equal bytes. */
function zip(files: Iterable<[string, Buffer]>): Buffer {
  return Buffer.from(zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0) }));
}

export async function exportObject(
  studio: Studio,
  { kind, id }: ObjectRef,
  format: string,
  options: AgentExportOptions = {},
): Promise<Exported> {
  const formats: readonly string[] = EXPORT_FORMATS[kind];
  if (!formats.includes(format)) {
    throw new StudioError(
      'invalid',
      `${kind === 'agent' ? 'An agent' : 'A bundle'} is exported as ${formats.join(' or ')}, not as “${format}”.`,
    );
  }
  if (format === 'zip') {
    const { files, notes } = await exportBundle(studio, id);
    return { name: `${id}.zip`, bytes: zip(files), notes };
  }
  if (format === 'skill') {
    const { name, files, notes } = await exportSkill(studio, id);
    const bytes = zip([...files].map(([path, content]) => [`${name}/${path}`, content]));
    return { name: `${name}.skill.zip`, bytes, notes, folder: files };
  }
  const { portableAgent } = await import('./agent/portable-agent.ts');
  const { givesAwayHome, startingPoint } = await import('./agent/starting-point.ts');
  const { agent, notes } = await portableAgent(studio, id, options.release);
  if (format === 'json')
    return { name: `${id}.json`, bytes: Buffer.from(`${JSON.stringify(agent, null, 2)}\n`), notes };
  const from = options.from !== undefined && givesAwayHome(options.from, studio.root) ? undefined : options.from;
  if (from !== options.from && Object.keys(agent.data).length > 0) {
    notes.push('Set WORKSPACE to the workspace’s folder when you run it. The file does not name your home folder.');
  }
  return { name: `${id}.ts`, bytes: Buffer.from(startingPoint(agent, { workspace: studio.root, from })), notes };
}
