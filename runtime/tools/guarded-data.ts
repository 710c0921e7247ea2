import type { ResolvedBundle } from '#shared/config/resolve.ts';
import { storeSources } from '#shared/records/stores.ts';
import { contextBindings } from '#shared/tools/context.ts';
import { suitePath } from '#shared/workspace/object-kinds.ts';
import { dataPaths } from '#shared/workspace/tools.ts';
import { isWithin } from './sandbox/path.ts';

/** Which files in a folder the model may read: not the bundle's cases, nor what its tools show only in part. */
export function openFilesIn(folder: string, bundle: ResolvedBundle, reader: 'files' | 'knowledge' | 'references') {
  const narrowed = bundle.tools.flatMap(({ definition }) => {
    const isBound = contextBindings(definition).length > 0;
    const isFiltered = 'filter' in definition && Object.keys(definition.filter ?? {}).length > 0;
    // Two tools may be pointed at the same data, but a plain file cannot tell one customer from another.
    const isKept = (path: string) =>
      isWithin(path, folder) ? isBound && reader !== 'knowledge' : isBound || isFiltered;
    return dataPaths(definition, bundle.id).filter(isKept);
  });
  const stores = storeSources([bundle]).map(({ path }) => path);
  const guarded = [suitePath({ kind: 'bundle', id: bundle.id }), ...stores, ...narrowed];
  return (file: string) => !guarded.some((path) => isWithin(path, file));
}
