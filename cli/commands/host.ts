import { once } from 'node:events';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Command } from 'commander';
import type { Host } from '#runtime/host/host.ts';
import type { LoadOptions } from '#runtime/release/types.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import { type CommonFlags, hostFor, namedValue, portNumber, positiveInteger, print, progress } from '../command.ts';

interface HostFlags extends CommonFlags {
  port?: number;
  listen: string;
  tools?: string;
  simulate?: boolean;
  state?: string;
  streamAtOnce?: boolean;
  encoding?: Record<string, string>;
  maxRequest: number;
  rate: number;
  concurrency: number;
  keep: number;
  runs?: string;
  traces?: string;
  traceContent?: boolean;
}

const HOW_TO_BIND =
  'Export each one in “tools” of a module and pass it with --tools, or pass --simulate to serve the sample replies.';

async function importTools(file: string): Promise<Pick<LoadOptions, 'tools' | 'hooks' | 'onFollowUp'>> {
  const { tools, hooks, onFollowUp } = (await import(/* @vite-ignore */ pathToFileURL(resolve(file)).href).catch(
    (error: unknown) => {
      throw new StudioError('invalid', `${file} cannot be loaded. ${messageOf(error)}`);
    },
  )) as Pick<LoadOptions, 'tools' | 'hooks' | 'onFollowUp'>;
  if (!tools && !hooks && !onFollowUp)
    throw new StudioError('invalid', `${file} exports none of “tools”, “hooks” and “onFollowUp”.`);
  return { tools, hooks, onFollowUp };
}

/** What else runs in the release's workspace. The runtime's own command line has no engine, and so nothing. */
type Beside = (host: Host, root: string) => Promise<void>;

async function hostRelease(file: string, flags: HostFlags, beside?: Beside): Promise<void> {
  if (flags.traceContent && !flags.traces) throw new StudioError('invalid', '--trace-content needs --traces.');
  const { serveRelease } = await import('#runtime/serve/server.ts');
  const host = hostFor('cli', flags);
  try {
    const { root, ...served } = await serveRelease(host, file, {
      ...(flags.tools && (await importTools(flags.tools))),
      workspace: flags.workspace,
      trust: flags.trust,
      simulate: flags.simulate,
      state: flags.state,
      streamAtOnce: flags.streamAtOnce,
      encodings: flags.encoding,
      howToBind: HOW_TO_BIND,
      address: flags.listen,
      port: flags.port ?? 0,
      maxRequestBytes: flags.maxRequest * 1000,
      requestsPerMinute: flags.rate,
      requestsAtOnce: flags.concurrency,
      runs: flags.runs,
      keptConversations: flags.keep,
      traces: flags.traces ? { target: flags.traces, withContent: flags.traceContent ?? false } : undefined,
      log: progress,
    });
    // One failed background task of a bound tool must not end every caller's run.
    process.on('unhandledRejection', (error) => progress(messageOf(error)));
    // These stay: a terminal's Ctrl+C arrives twice, and the second must not cut the runs short.
    const stopped = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => stopped.abort());
    const { url, agent, release } = served;
    const json = { ...served, chat: `${url}/v1/chat/completions`, mcp: `${url}/mcp` };
    print(
      { json, text: `Serving ${agent}${release ? `, release ${release},` : ''} at ${url}\n${json.chat}\n${json.mcp}` },
      flags,
    );
    const ended = once(stopped.signal, 'abort');
    if (!flags.simulate && flags.model !== DRY_RUN_MODEL) await beside?.(host, root);
    await ended;
  } finally {
    await host.close();
  }
  // A module of tools may hold connections of its own open.
  process.exit();
}

export function registerHost(program: Command, beside?: Beside): void {
  program
    .command('host <release-file>')
    .description(
      'serve a release as an OpenAI-compatible endpoint and an MCP server, to holders of BUNDLE_STUDIO_HOST_TOKEN',
    )
    .option('--port <n>', 'the port (default: any free one)', portNumber)
    .option('--listen <address>', 'the address to listen on', '127.0.0.1')
    .option('--tools <module>', 'a module that exports “tools”, the implementations of canned tools, and “hooks”')
    .option('--state <file>', 'the file that keeps memory and schedules')
    .option('--simulate', 'give sample replies, and simulate outside effects')
    .option('--stream-at-once', 'hold no text back, for a model that never thinks in its text')
    .option('--encoding <path=name>', 'the encoding of a data file that is not UTF-8 (repeatable)', namedValue)
    .option('--max-request <kB>', 'the largest request', positiveInteger, 4000)
    .option('--rate <n>', 'requests a minute for each token', positiveInteger, 1200)
    .option('--concurrency <n>', 'requests at once for each token', positiveInteger, 256)
    .option('--keep <n>', 'how many of a token’s latest answers a conversation can go on from', positiveInteger, 1000)
    .option('--runs <folder>', 'where a workflow’s runs are kept (default: in the workspace’s .studio)')
    .option('--traces <file-or-url>', 'write OTLP traces to a file or a collector')
    .option('--trace-content', 'put messages, arguments and results into the traces')
    .action((file: string, _flags, command: Command) =>
      hostRelease(file, command.optsWithGlobals<HostFlags>(), beside),
    );
}
