import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { SAMPLING } from '#runtime/models/built-in/protocol.ts';
import { fail } from './data.ts';

const PROGRAM = process.env.LLAMA_SERVER || 'llama-server';

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** On one thread, with the built-in runtime's sampling. */
export async function startLlamaServer(model: string): Promise<{ url: string; stop: () => void }> {
  const port = await freePort();
  const { topK, topP, minP } = SAMPLING;
  const options = `--jinja -t 1 -np 1 -c 4096 --top-k ${topK} --top-p ${topP} --min-p ${minP} --port ${port}`;
  const env = { ...process.env, OMP_NUM_THREADS: '1', OPENBLAS_NUM_THREADS: '1', MKL_NUM_THREADS: '1' };
  const child = spawn(PROGRAM, ['-m', model, ...options.split(' ')], { env, stdio: 'ignore' });
  child.on('error', () => fail(`${PROGRAM} did not start. Install llama.cpp, or name the program in LLAMA_SERVER.`));
  const url = `http://127.0.0.1:${port}/v1`;
  while (!(await fetch(`${url}/models`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) fail(`${PROGRAM} could not load ${model}.`);
    await sleep(250);
  }
  return { url, stop: () => void child.kill() };
}
