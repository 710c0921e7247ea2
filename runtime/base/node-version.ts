import { StudioError } from '#shared/errors.ts';

/** The first whose SQLite has full-text search. */
export const OLDEST_NODE = '22.16.0';

/** The studio's command line can start the Node that comes with it. The library and the runtime run in their caller's. */
export function requireRecentNode(): void {
  const { node } = process.versions;
  if (node.localeCompare(OLDEST_NODE, 'en', { numeric: true }) >= 0) return;
  throw new StudioError(
    'refused',
    `A release needs Node ${OLDEST_NODE} or newer, and this is ${node}. With the whole studio installed, “npx node” runs the one that came with it.`,
  );
}
