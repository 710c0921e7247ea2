import { parentPort } from 'node:worker_threads';
import { messageOf } from '#shared/errors.ts';
import { Analyser } from './analyser.ts';
import type { WorkerReply, WorkerRequest } from './analysis.ts';

let current: { cacheFolder: string; analyser: Analyser } | undefined;

async function reply({ source, question, cacheFolder }: WorkerRequest): Promise<WorkerReply> {
  try {
    if (current?.cacheFolder !== cacheFolder) current = { cacheFolder, analyser: new Analyser(cacheFolder) };
    const { analyser } = current;
    if (source) analyser.update(source);
    return await analyser.answer(question);
  } catch (error) {
    return { error: messageOf(error) };
  }
}

parentPort?.on('message', (request: WorkerRequest) => {
  void reply(request).then((answer) => parentPort?.postMessage(answer));
});
