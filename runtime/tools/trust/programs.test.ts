import { expect, it } from 'vitest';
import { tempWorkspace } from '#testing/studio.ts';
import { consentedPrograms } from './programs.ts';

it('does not take a server’s data for its settings because of its bundle’s name', () => {
  const root = tempWorkspace({
    'bundles/user-settings/notes.json': '{}',
    'bundles/user-settings/config/default.json': '{}',
  });
  const covered = consentedPrograms({ kind: 'mcp', name: 'notes', command: 'notes' }, root, 'user-settings');
  expect(covered.map(({ path }) => path)).toEqual(['bundles/user-settings/config/default.json']);
});
