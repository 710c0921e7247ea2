import { threadsOf } from '#engine/threads/threads.ts';
import type { HostOptions } from '#runtime/host/host.ts';
import { eventsOf, type RunEvent } from '#shared/runs/events.ts';
import { sandboxFiles } from '#shared/runs/files.ts';
import { pendingOf } from '#shared/runs/pending.ts';
import type { ThreadOptions } from '#shared/runs/thread.ts';
import { testServer } from './scripted-model.ts';
import type { Script, ScriptedReply } from './scripted-server.ts';
import { tempFolder, tempWorkspace, testStudio } from './studio.ts';
import type { Files } from './workspace.ts';

export function call(name: string, args: unknown = {}): ScriptedReply {
  return { calls: [{ name, arguments: args }] };
}

/** Gives these replies to the model calls in turn, and “Done.” to any further one. */
export function inTurn(...replies: (ScriptedReply | string)[]): Script {
  return () => replies.shift() ?? 'Done.';
}

export function resultsOf(events: RunEvent[]) {
  return eventsOf(events, 'tool-result');
}

/** An engine whose model is a scripted server, with a thread of the agent `a`. */
export async function testThread(
  files: Files,
  script: Script,
  { options, api: wire, ...host }: { options?: ThreadOptions; api?: 'chat' | 'responses' } & Partial<HostOptions> = {},
) {
  const server = await testServer(script);
  const root = tempWorkspace(files);
  const home = tempFolder();
  const modelOverride = { ...server.override, ...(wire && { api: wire }) };
  const open = (settings: string) =>
    testStudio(root, { modelOverride, ...host, env: { BUNDLE_STUDIO_HOME: settings } });
  let engine = open(home);
  const { id } = await engine.api.threads.create({ agent: 'a', options });
  /** Waits until the thread has stopped or is waiting for a person. */
  const settled = async (thread = id) => {
    await threadsOf(engine.studio).settled(thread);
    const events = await engine.api.threads.events({ id: thread });
    const ending = eventsOf(events, 'completion').at(-1);
    const pending = pendingOf(events).map(({ request }) => request.id);
    return { ...(await engine.api.threads.get({ id: thread })), events, ending, pending, results: resultsOf(events) };
  };
  return {
    id,
    root,
    home,
    server,
    settled,
    get api() {
      return engine.api.threads;
    },
    files: async (thread = id) => sandboxFiles(await engine.api.threads.events({ id: thread })),
    async say(text: string, thread = id) {
      await engine.api.threads.send({ id: thread, text });
      return settled(thread);
    },
    async decide(approval: string | undefined, approved: boolean) {
      await engine.api.threads.decide({ id, approval: approval ?? '', approved });
      return settled();
    },
    /** Closes the engine and opens the workspace again, as the same installation unless given other settings. */
    async restart(settings = home) {
      await engine.host.close();
      engine = open(settings);
    },
  };
}
