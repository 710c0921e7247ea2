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

/** One conversation's own content over what all share. It is freed with the conversation. */
export function blobsOver(shared: Blobs): Blobs & { readonly bytes: number } {
  const own = new Map<string, Buffer>();
  let bytes = 0;
  return {
    get bytes() {
      return bytes;
    },
    put(content) {
      const hash = hashOf(content);
      if (own.has(hash)) return hash;
      // Not `Buffer.from`, whose small buffers would each keep a whole shared slab alive.
      const copy = Buffer.from(
        (typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content)).buffer,
      );
      own.set(hash, copy);
      bytes += copy.length;
      return hash;
    },
    get: (hash) => own.get(hash) ?? shared.get(hash),
  };
}
