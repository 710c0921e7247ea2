import { Document, parseDocument } from 'yaml';
import { Disk } from '#runtime/base/disk.ts';
import { decodeText } from '#runtime/formats/decode.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { objectIn } from '#shared/json.ts';
import { isSame } from '#shared/merge/items.ts';
import { type Schedule, SCHEDULES_FOLDER, scheduleSchema } from '#shared/schedules/schedule.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';

export interface ScheduleFile {
  id: string;
  file: string;
  schedule: Schedule | null;
  problem: string | null;
}

export const schedulePath = (id: string) => `${SCHEDULES_FOLDER}/${id}.yaml`;

function readYaml({ root }: Studio, path: string): Document | null {
  const bytes = new Disk(root).read(path);
  return bytes && parseDocument(decodeText(bytes, { name: path }), { logLevel: 'silent' });
}

export function readScheduleFile(studio: Studio, id: string): ScheduleFile {
  const path = schedulePath(id);
  try {
    const document = readYaml(studio, path);
    if (!document) throw new Error('There is no such file.');
    const [fault] = document.errors;
    if (fault) throw new Error(fault.message.replace(/:?\n[^]*/, '.'));
    const { data, error } = scheduleSchema.safeParse(document.toJS());
    if (data) return { id, file: path, schedule: data, problem: null };
    const said = error.issues.map(
      ({ path: at, message }) => `${message}${at.length > 0 ? ` (at ${at.join('.')})` : ''}.`,
    );
    throw new Error(said.join(' '));
  } catch (error) {
    return { id, file: path, schedule: null, problem: `${path}: ${messageOf(error)}` };
  }
}

export function readScheduleFiles(studio: Studio): ScheduleFile[] {
  return new Disk(studio.root).children(SCHEDULES_FOLDER).flatMap(({ name }): ScheduleFile | [] => {
    if (name.endsWith('.yaml') && !name.startsWith('.'))
      return readScheduleFile(studio, name.slice(0, -'.yaml'.length));
    const problem = `${SCHEDULES_FOLDER}/${name} is not read. End its name in .yaml.`;
    return /^[^.].*\.(ya?ml|yaml\.txt)$/i.test(name)
      ? { id: name, file: `${SCHEDULES_FOLDER}/${name}`, schedule: null, problem }
      : [];
  });
}

/** Only the keys that differ are written, so the file keeps its comments. */
export async function writeScheduleFile(studio: Studio, id: string, schedule: Schedule): Promise<void> {
  const path = schedulePath(id);
  const document = readYaml(studio, path) ?? new Document({});
  if (document.errors.length > 0)
    throw new StudioError('conflict', `${path} cannot be read, so it was not overwritten.`);
  const [before, after] = [objectIn(document.toJS()), objectIn(schedule)];
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    if (after[key] === undefined) document.delete(key);
    else if (!isSame(before[key] ?? null, after[key])) document.set(key, document.createNode(after[key]));
  }
  await workspaceOf(studio).edit('Save a schedule', [{ op: 'write-file', path, content: document.toString() }]);
}
