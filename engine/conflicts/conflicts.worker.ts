import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '#shared/errors.ts';
import { Analyser } from './analyser.ts';
import type { WorkerReply, WorkerRequest } from './analysis.ts';

const analyser = new Analyser(workerData as string);

async function reply({ source, question }: WorkerRequest): Promise<WorkerReply> {
  try {
    if (source) analyser.update(source);
    return await analyser.answer(question);
  } catch (error) {
    return { error: messageOf(error) };
  }
}

parentPort?.on('message', (request: WorkerRequest) => {
  void reply(request).then((answer) => parentPort?.postMessage(answer));
});
