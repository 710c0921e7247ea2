import { StudioError } from '#shared/errors.ts';
import type { Edit, EditOutcome } from '#shared/workspace/edits.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Suite } from '#shared/workspace/suite.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { service } from '../scope.ts';
import type { Studio } from '../studio.ts';
import { Disk, liveDataFiles } from './disk.ts';
import { FileFault } from './file-fault.ts';
import { Loader } from './read/loader.ts';
import { decodeFile } from './text-file.ts';

export const workspaceOf = service((studio: Studio) => {
  const disk = new Disk(studio.root);
  const loader = new Loader(disk);
  return {
    data: liveDataFiles(disk),
    load: async (): Promise<Workspace> => loader.load('all'),
    async suite(ref: ObjectRef): Promise<Suite | null> {
      const { value, problems } = loader.suite(ref);
      if (problems) throw new FileFault(...problems);
      return value;
    },
    async readText(path: string): Promise<string | null> {
      const bytes = disk.read(path);
      return bytes && decodeFile(path, bytes);
    },
    async edit(_label: string, _edits: Edit[]): Promise<EditOutcome> {
      throw new StudioError('unavailable', 'Editing is not available yet.');
    },
  };
});
