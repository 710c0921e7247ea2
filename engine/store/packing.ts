import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { hashOf } from '#runtime/base/hash.ts';
import { recent } from '#runtime/base/recent.ts';
import { service } from '#runtime/base/scope.ts';
import { StudioError } from '#shared/errors.ts';
import type { Studio } from '../studio/studio.ts';
import { databaseOf } from './database.ts';

/** A short text as it is, or a long one packed: the mark, its dictionary's id, and a Zstandard frame. */
export type StoredText = string | Buffer;

/** Below this, packing costs more time than the room is worth. */
const PACK_FROM = 2000;
/** Texts of one series that begin alike, such as the prompts of an eval's variants, are nearly the same. */
const ALIKE_START = 12;
const MARK = 'zstd';
const ID_LENGTH = 24;
const NO_DICTIONARY = '-'.repeat(ID_LENGTH);
const FRAME_START = MARK.length + ID_LENGTH;

function compress(bytes: Buffer, dictionary?: Buffer): Buffer {
  const params = { [constants.ZSTD_c_checksumFlag]: 1 };
  // Told the size, it sets aside no more memory than that needs.
  const options = { dictionary, params, pledgedSrcSize: bytes.length };
  return zstdCompressSync(bytes, options);
}

export function isPacked(value: unknown): value is Buffer {
  return Buffer.isBuffer(value) && value.toString('latin1', 0, MARK.length) === MARK;
}

export function dictionaryId(packed: Buffer): string {
  return packed.toString('latin1', MARK.length, FRAME_START);
}

/**
 * Every trial of an eval repeats what all of its bundles add to a request, so stored plainly a history grows with the
 * square of their number. Here the first text of a series is the dictionary for the rest, which keep only what differs.
 */
export const packerOf = service((studio: Studio) => {
  const db = databaseOf(studio);
  const select = db.prepare<[string], Buffer>('SELECT content FROM dictionaries WHERE id = ?').pluck();
  const has = db.prepare<[string], number>('SELECT 1 FROM dictionaries WHERE id = ?').pluck();
  const insert = db.prepare('INSERT OR IGNORE INTO dictionaries VALUES (?, ?)');
  const firsts = recent<{ id: string; bytes: Buffer }>(64);
  const loaded = recent<Buffer>(16);

  function dictionaryFor(series: string, bytes: Buffer) {
    const key = `${series} ${bytes.toString('latin1', 0, ALIKE_START)}`;
    const first = firsts(key, () => ({ id: hashOf(bytes).slice(0, ID_LENGTH), bytes }));
    // Asked each time, since the transaction that stored it may have been rolled back.
    if (!has.get(first.id)) insert.run(first.id, compress(first.bytes));
    return first;
  }

  function load(id: string): Buffer {
    const content = select.get(id);
    if (!content)
      throw new StudioError('unavailable', 'The history is damaged: a part that others build on is missing.');
    return zstdDecompressSync(content);
  }

  return {
    /** Without a `series` it stands alone. */
    pack(text: string, series?: string): StoredText {
      if (text.length < PACK_FROM) return text;
      const bytes = Buffer.from(text);
      const dictionary = series === undefined ? undefined : dictionaryFor(series, bytes);
      return Buffer.concat([Buffer.from(MARK + (dictionary?.id ?? NO_DICTIONARY)), compress(bytes, dictionary?.bytes)]);
    },

    unpack(stored: StoredText): string {
      if (typeof stored === 'string') return stored;
      const id = dictionaryId(stored);
      const dictionary = id === NO_DICTIONARY ? undefined : loaded(id, () => load(id));
      return zstdDecompressSync(stored.subarray(FRAME_START), { dictionary }).toString();
    },
  };
});

export type Packer = ReturnType<typeof packerOf>;
