import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { Agent, type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { packageRoot } from '#runtime/base/package.ts';
import type { ScriptedServer } from '#testing/scripted-server.ts';
import { writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { workloadOf, workspaceOf } from '../evals/workload.ts';

export const AT_ONCE = 64;
const TOKEN = 'benchmark';
const LAUNCHER = join(packageRoot, 'out/main/launcher.js');

export interface Reading {
  cpuMs: number;
  liveMiB: number;
  residentMiB: number;
}

export interface Load {
  conversations: number;
  stream: boolean;
  /** The model calls a tool before it answers. */
  withTool: boolean;
}

export type Server = Awaited<ReturnType<typeof start>>;

let asked = 0;

function contentOf(body: string, stream: boolean): string {
  type Reply = { choices: Partial<Record<'message' | 'delta', { content?: string }>>[] };
  const replies = stream ? (body.match(/(?<=^data: )\{.*/gm) ?? []) : [body];
  return replies
    .flatMap((reply) => (JSON.parse(reply) as Reply).choices.map(({ message, delta }) => (message ?? delta)?.content))
    .join('');
}

async function start(script: string, args: string[], home: string) {
  const child = fork(script, args, {
    execArgv: ['--expose-gc', '--import', import.meta.resolve('./probe.js')],
    env: { BUNDLE_STUDIO_HOME: home, BUNDLE_STUDIO_HOST_TOKEN: TOKEN },
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  const { url } = JSON.parse(String(await once(child.stdout as Readable, 'data'))) as { url: string };
  const agent = new Agent({ keepAlive: true });

  async function converse({ stream, withTool }: Load): Promise<void> {
    const content = `${withTool ? 'Look up' : 'When is'} the fee of matter ${asked++}?`;
    const headers = { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' };
    const sent = request(`${url}/v1/chat/completions`, { method: 'POST', agent, headers });
    sent.end(JSON.stringify({ model: 'assistant', stream, messages: [{ role: 'user', content }] }));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const body = await text(response);
    if (response.statusCode !== 200 || !contentOf(body, stream).includes(content))
      throw new Error(`A wrong answer: ${body}`);
  }

  return {
    /** Holds the conversations, `AT_ONCE` at a time, and checks every answer. */
    async serve(load: Load): Promise<void> {
      let left = load.conversations;
      const caller = async () => {
        while (left-- > 0) await converse(load);
      };
      await Promise.all(Array.from({ length: AT_ONCE }, caller));
    },
    async read(what: 'cpu' | 'memory'): Promise<Reading> {
      child.send(what);
      return ((await once(child, 'message')) as [Reading])[0];
    },
    async stop(): Promise<void> {
      agent.destroy();
      child.kill();
      await once(child, 'exit');
    },
  };
}

export function startBare(folder: string, model: ScriptedServer): Promise<Server> {
  writeFiles(folder, { 'workload.json': JSON.stringify({ ...workloadOf(0), ...model.override }) });
  return start(join(import.meta.dirname, 'bare-server.js'), [join(folder, 'workload.json')], folder);
}

/** The built command with its defaults, but for a rate that lets the load through. */
export async function startHost(folder: string, model: ScriptedServer): Promise<Server> {
  const workload = workloadOf(1);
  const [file, tools, home] = [join(folder, 'agent.json'), join(folder, 'tools.mjs'), join(folder, 'home')];
  writeWorkspace(folder, workspaceOf(workload));
  writeFiles(folder, {
    'tools.mjs': `export const tools = { ${workload.tools.map(({ name }) => `${name}: () => 'ok'`).join()} };`,
  });
  const exporting = [
    LAUNCHER,
    'export',
    'agent',
    'assistant',
    '--format',
    'json',
    '--out',
    file,
    '-w',
    folder,
    ...model.flags,
  ];
  await promisify(execFile)(process.execPath, exporting, { env: { BUNDLE_STUDIO_HOME: home } });
  return start(LAUNCHER, ['host', file, '--json', '--tools', tools, '--rate', '1000000', ...model.flags], home);
}
