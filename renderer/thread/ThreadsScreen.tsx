import type { RouteOf } from '../app/route.ts';
export function ThreadsScreen(_props: { route: RouteOf<'threads'> }) {
  return null;
}
