import { parentPort } from 'node:worker_threads';
import { messageOf } from '#shared/errors.ts';
import { Analyser } from './analyser.ts';
import type { WorkerReply, WorkerRequest } from './analysis.ts';

const analyser = new Analyser();

function reply({ source, question }: WorkerRequest): WorkerReply {
  try {
    if (source) analyser.update(source);
    return { findings: analyser.answer(question) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

parentPort?.on('message', (request: WorkerRequest) => parentPort?.postMessage(reply(request)));
