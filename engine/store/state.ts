import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { service } from '#runtime/base/scope.ts';
import { State } from '#runtime/state/state.ts';
import { StudioError } from '#shared/errors.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Studio } from '../studio/studio.ts';
import { databaseOf } from './database.ts';
import { workspacePlace } from './place.ts';

const statePath = ({ root }: Studio) => join(root, paths.state);

/** The workspace's memories and schedules. The file is made on first use. */
export const studioState = service((studio: Studio) => {
  const state = new State({
    file() {
      // That makes the history's folder, and refuses one that is a link.
      databaseOf(studio);
      const path = statePath(studio);
      if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
      throw new StudioError('refused', `${path} is a link, which could lead out of the workspace. Remove the link.`);
    },
    place: () => workspacePlace(studio.host, studio.root),
    hasOwnUser: true,
    clock: studio.host.options.clock,
    onChange: (topic) => studio.host.changed(topic),
  });
  studio.afterClose(() => state.close());
  return state;
});

export function existingState(studio: Studio): State | undefined {
  return existsSync(statePath(studio)) ? studioState(studio) : undefined;
}
