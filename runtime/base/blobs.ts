import { StudioError } from '#shared/errors.ts';
import { hashOf } from './hash.ts';

/** Content kept once, by hash: prompts, tool schemas, sandbox files, artifacts. */
export interface Blobs {
  put(content: string | Uint8Array): string;
  get(hash: string): Buffer;
}

export function missingBlob(hash: string): StudioError {
  return new StudioError('not-found', `Stored content ${hash.slice(0, 12)} is no longer in the history.`);
}

export function memoryBlobs(): Blobs {
  const contents = new Map<string, Buffer>();
  return {
    put(content) {
      const hash = hashOf(content);
      if (!contents.has(hash)) contents.set(hash, Buffer.from(content));
      return hash;
    },
    get(hash) {
      const content = contents.get(hash);
      if (!content) throw missingBlob(hash);
      return content;
    },
  };
}
