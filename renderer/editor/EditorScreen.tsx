import type { RouteOf } from '../app/route.ts';
export function EditorScreen(_props: { route: RouteOf<'editor'> }) {
  return null;
}
