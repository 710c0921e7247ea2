import { stringify } from 'yaml';
import { Disk } from '#runtime/base/disk.ts';
import { type Schedule, SCHEDULES_FOLDER, scheduleSchema } from '#shared/schedules/schedule.ts';
import type { Problem } from '#shared/workspace/workspace.ts';
import type { Studio } from '../studio/studio.ts';
import { fileProblem, problemsOf } from '../workspace/file-fault.ts';
import { YamlSource } from '../workspace/read/yaml-source.ts';
import { decodeFile } from '../workspace/text-file.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { patchYaml } from '../workspace/write/yaml-patch.ts';

export interface ScheduleFile {
  id: string;
  schedule: Schedule | null;
  problems: Problem[];
}

export const schedulePath = (id: string) => `${SCHEDULES_FOLDER}/${id}.yaml`;

export function readScheduleFile({ root }: Studio, id: string): ScheduleFile {
  const path = schedulePath(id);
  try {
    const bytes = new Disk(root).read(path);
    if (!bytes) throw new Error('There is no such file.');
    return { id, schedule: new YamlSource(path, decodeFile(path, bytes)).as(scheduleSchema), problems: [] };
  } catch (error) {
    return { id, schedule: null, problems: problemsOf(error, path) };
  }
}

export function readScheduleFiles(studio: Studio): ScheduleFile[] {
  return new Disk(studio.root).children(SCHEDULES_FOLDER).flatMap(({ name }): ScheduleFile | [] => {
    if (name.endsWith('.yaml') && !name.startsWith('.'))
      return readScheduleFile(studio, name.slice(0, -'.yaml'.length));
    const problem = fileProblem(`${SCHEDULES_FOLDER}/${name}`, 'misnamed', 'It is not read. End its name in .yaml.');
    return /^[^.].*\.(ya?ml|yaml\.txt)$/i.test(name) ? { id: name, schedule: null, problems: [problem] } : [];
  });
}

/** The file keeps its comments. Gives the schedule as it will be read from now on. */
export async function writeScheduleFile(studio: Studio, id: string, schedule: Schedule): Promise<Schedule> {
  const path = schedulePath(id);
  const bytes = new Disk(studio.root).read(path);
  const source = bytes
    ? patchYaml(new YamlSource(path, decodeFile(path, bytes)), schedule)
    : new YamlSource(path, stringify(schedule));
  const written = source.as(scheduleSchema);
  await workspaceOf(studio).edit('Save a schedule', [{ op: 'write-file', path, content: source.text }]);
  return written;
}
