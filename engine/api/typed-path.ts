import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** A typed path means the same wherever the studio was started from. Windows copies a path with quotes around it. */
export function typedPath(text: string): string {
  const path = text.trim().replace(/^"(.*)"$/, '$1');
  return resolve(homedir(), path.replace(/^~(?=$|[\\/])/, '.'));
}
