import type { Disk } from '#runtime/base/disk.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import { listObjects } from '../read/objects.ts';
import { guessCasesPath, isAgentCasesFile, suitePath } from '../read/suite-file.ts';
import { decodeFile } from '../text-file.ts';

function keepsCasesIn(disk: Disk, agent: ObjectRef, file: string): boolean {
  try {
    const suite = disk.read(suitePath(agent));
    return suite !== null && guessCasesPath(agent, decodeFile(suitePath(agent), suite)) === file;
  } catch {
    // The workspace reports a suite that cannot be read.
    return false;
  }
}

function ownersOfFile(disk: Disk, file: string): ObjectRef[] {
  const bundle = /^bundles\/([^/]+)\//.exec(file)?.[1];
  if (bundle) return [{ kind: 'bundle', id: bundle }];
  const agent = /^agents\/([^/]+?)\.(md|evals\.yaml)$/.exec(file)?.[1];
  if (agent) return [{ kind: 'agent', id: agent }];
  if (!isAgentCasesFile(file)) return [];
  // A file of cases keeps its name when its agent is renamed, so only the suites say whose it is.
  return listObjects(disk).filter((ref) => ref.kind === 'agent' && keepsCasesIn(disk, ref, file));
}

/** The agents and bundles that these files belong to, each once. */
export function ownersOf(disk: Disk, files: string[]): ObjectRef[] {
  const owners = files.flatMap((file) => ownersOfFile(disk, file));
  return [...new Map(owners.map((ref) => [objectKey(ref), ref])).values()];
}
