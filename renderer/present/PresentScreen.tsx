import type { RouteOf } from '../app/route.ts';
export function PresentScreen(_props: { route: RouteOf<'present'> }) {
  return null;
}
