import type { RouteOf } from '../app/route.ts';
export function ImportScreen(_props: { route: RouteOf<'import'> }) {
  return null;
}
