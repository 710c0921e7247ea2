import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { DataFile } from '#shared/api/workspace.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from './workspace.ts';

export async function bundleDataFiles(studio: Studio, id: string, folder = ''): Promise<DataFile[]> {
  const authored = [paths.bundle(id), paths.instructions(id), paths.bundleSuite(id)];
  const files = await workspaceOf(studio).data.list(posix.join(paths.bundleFolder(id), folder));
  return files
    .filter((file) => !authored.includes(file))
    .map((file) => ({
      path: posix.relative(paths.bundleFolder(id), file),
      bytes: statSync(join(studio.root, file)).size,
    }));
}
