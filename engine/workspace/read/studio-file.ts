import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Disk } from '#runtime/base/disk.ts';
import { StudioError } from '#shared/errors.ts';
import { paths } from '#shared/workspace/paths.ts';
import { type Position, WORKSPACE_FORMAT } from '#shared/workspace/workspace.ts';
import { lenientText } from '../text-file.ts';
import { YamlSource } from './yaml-source.ts';

const layoutSchema = z.record(z.string(), z.object({ x: z.number(), y: z.number() }));

/** Looks only at the format line, so that a newer format is refused even if the rest cannot be understood. */
export function refuseUnlessWorkspace(disk: Disk): void {
  const bytes = disk.read(paths.studio);
  if (!bytes && !existsSync(disk.root)) {
    throw new StudioError('not-found', `The folder ${disk.root} is not there. It may have been moved or deleted.`);
  }
  if (!bytes) {
    const advice = 'Choose another folder, or make a new workspace in the studio or with “bundle-studio init”.';
    throw new StudioError('invalid', `${disk.root} is not a workspace: it has no ${paths.studio}. ${advice}`);
  }
  const format = Number(/^[^#\w\r\n]*format["']?\s*:\s*["']?(\d+)/m.exec(lenientText(bytes))?.[1]);
  if (format > WORKSPACE_FORMAT) {
    throw new StudioError(
      'refused',
      `${join(disk.root, paths.studio)} is of format ${format}, from a newer Bundle Studio; this one reads format ${WORKSPACE_FORMAT}. Update the app to open it.`,
    );
  }
}

/** JSON is YAML, and the YAML parser says where a fault is. */
export function parseLayout(text: string | null): Record<string, Position> {
  return new YamlSource(paths.layout, text ?? '').as(layoutSchema);
}
