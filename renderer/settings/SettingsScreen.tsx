import type { RouteOf } from '../app/route.ts';
export function SettingsScreen(_props: { route: RouteOf<'settings'> }) {
  return null;
}
