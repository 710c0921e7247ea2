import type { RouteOf } from '../app/route.ts';
export function EvalsScreen(_props: { route: RouteOf<'evals'> }) {
  return null;
}
