import { service } from '#runtime/base/scope.ts';
import { StudioError } from '#shared/errors.ts';
import { LIMITS, overLimit, requireSize } from '#shared/exchange/limits.ts';
import { formatBytes, plural } from '#shared/format.ts';
import { innerPath } from '#shared/tools/data-paths.ts';
import type { Studio } from '../studio/studio.ts';

/** Older ones belong to screens that the user has left. */
const KEPT_UPLOADS = 3;

interface Upload {
  files: Map<string, { pieces: Buffer[]; bytes: number }>;
  bytes: number;
}

/** Files that screens have handed over, held in memory until they are imported. */
export const uploadsOf = service((_studio: Studio) => {
  const uploads = new Map<string, Upload>();
  const gone = () => new StudioError('not-found', 'The studio no longer holds these files. Choose them again.');
  return {
    append(id: string, name: string, piece: Buffer): void {
      const path = innerPath(name);
      if (!path) throw new StudioError('invalid', `“${name}” is not a usable file name.`);
      const upload: Upload = uploads.get(id) ?? { files: new Map(), bytes: 0 };
      const file = upload.files.get(path) ?? { pieces: [], bytes: 0 };
      file.bytes += piece.length;
      upload.bytes += piece.length;
      upload.files.set(path, file);
      requireSize(path, file.bytes);
      if (upload.bytes > LIMITS.unpackedBytes) throw overLimit('The selection', formatBytes(LIMITS.unpackedBytes));
      if (upload.files.size > LIMITS.files) throw overLimit('The selection', plural(LIMITS.files, 'file'));
      file.pieces.push(piece);
      uploads.set(id, upload);
      for (const old of [...uploads.keys()].slice(0, -KEPT_UPLOADS)) uploads.delete(old);
    },
    files(id: string): Map<string, Buffer> {
      const upload = uploads.get(id);
      if (!upload) throw gone();
      return new Map([...upload.files].map(([path, { pieces }]) => [path, Buffer.concat(pieces)]));
    },
    file(id: string, path: string): Buffer {
      const file = uploads.get(id)?.files.get(path);
      if (!file) throw gone();
      return Buffer.concat(file.pieces);
    },
  };
});
