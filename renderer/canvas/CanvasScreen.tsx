import type { RouteOf } from '../app/route.ts';
export function CanvasScreen(_props: { route: RouteOf<'canvas'> }) {
  return null;
}
