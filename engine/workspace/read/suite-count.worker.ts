import { parentPort, workerData } from 'node:worker_threads';
import { Disk } from '#runtime/base/disk.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { suitePath } from '#shared/workspace/object-kinds.ts';
import { ParseCache } from './parse-cache.ts';
import { readSuite } from './suite-file.ts';

const { root, ref } = workerData as { root: string; ref: ObjectRef };
const counts = new ParseCache<number>(new Disk(root));
parentPort?.postMessage(counts.get(suitePath(ref), (readText) => readSuite(ref, readText)?.cases.length ?? 0));
