import { Disk } from '#runtime/base/disk.ts';
import { serveTasks } from '#runtime/base/worker-pool.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { suitePath } from '#shared/workspace/object-kinds.ts';
import { ParseCache } from './parse-cache.ts';
import { readSuite } from './suite-file.ts';

export interface CountTask {
  root: string;
  ref: ObjectRef;
}

serveTasks(({ root, ref }: CountTask) =>
  new ParseCache<number>(new Disk(root)).get(suitePath(ref), (readText) => readSuite(ref, readText)?.cases.length ?? 0),
);
