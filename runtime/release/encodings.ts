import { withNested } from '#shared/config/resolve.ts';
import { needsEncoding } from '#shared/encoding.ts';
import { StudioError } from '#shared/errors.ts';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import { dataPaths } from '#shared/workspace/tools.ts';
import type { Blobs } from '../base/blobs.ts';
import { decodeText } from '../formats/decode.ts';

/** Releases of this format were evaluated with a guess at each file's encoding, and do not record it. */
const GUESSING_FORMAT = 1;

function tablesWithEncoding({ config }: PortableAgent): string[] {
  return withNested(config.bundles).flatMap(({ id, tools }) =>
    tools.flatMap(({ definition }) =>
      'encoding' in definition && definition.encoding ? dataPaths(definition, id) : [],
    ),
  );
}

/** The release's data, with the files whose encodings the caller names turned into UTF-8. */
export function dataInUtf8(
  release: PortableAgent,
  blobs: Blobs,
  encodings: Record<string, string> = {},
): PortableAgent['data'] {
  const data = { ...release.data };
  const settled = tablesWithEncoding(release);
  for (const [path, encoding] of Object.entries(encodings)) {
    const hash = Object.hasOwn(data, path) ? data[path] : undefined;
    if (!hash)
      throw new StudioError('invalid', `An encoding is named for ${path}, which is not a file of this release.`);
    if (!settled.includes(path)) data[path] = blobs.put(decodeText(blobs.get(hash), { name: path, encoding }));
  }
  if (release.format > GUESSING_FORMAT) return data;
  const unknown = Object.entries(data).flatMap(([path, hash]) =>
    !settled.includes(path) && needsEncoding(path, blobs.get(hash)) ? [path] : [],
  );
  if (unknown.length === 0) return data;
  throw new StudioError(
    'invalid',
    `This release holds text that is not UTF-8: ${unknown.join(', ')}. Name the encoding of each file, as in ` +
      `encodings: { '${unknown[0]}': 'windows-1252' } for loadRelease, or --encoding ${unknown[0]}=windows-1252 for host.`,
  );
}
