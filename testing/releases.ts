import { join } from 'node:path';
import { exportObject } from '#engine/exchange/export.ts';
import { testServer } from './scripted-model.ts';
import type { Script } from './scripted-server.ts';
import { testStudio } from './studio.ts';
import { type Files, writeFiles } from './workspace.ts';

/** Makes each call in turn, then answers with the last result. */
export function calling(...calls: [name: string, args?: object][]): Script {
  return ({ toolResults }) => {
    const [name, args = {}] = calls[toolResults.length] ?? [];
    return name ? { calls: [{ name, arguments: args }] } : (toolResults.at(-1)?.text ?? '');
  };
}

/** The agent `desk` as a file that loads like a release, with no eval to wait for. */
export async function exportedDesk(workspace: Files, script: Script, connection?: Record<string, unknown>) {
  const server = await testServer(script);
  const setup = testStudio(workspace);
  server.connect(setup.host.home, connection);
  const { bytes } = await exportObject(setup.studio, { kind: 'agent', id: 'desk' }, 'json');
  writeFiles(setup.root, { 'releases/desk/draft.json': bytes });
  return { ...setup, server, file: join(setup.root, 'releases/desk/draft.json') };
}
