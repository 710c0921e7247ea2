import { create } from 'zustand';
import type { AppState } from '#shared/api/app.ts';

const systemDark = matchMedia('(prefers-color-scheme: dark)');
let preference: AppState['theme'] = 'system';

/** For what CSS cannot colour, such as Monaco. */
export const useIsDark = create(() => systemDark.matches);

export function applyTheme(next = preference): void {
  preference = next;
  const isDark = next === 'system' ? systemDark.matches : next === 'dark';
  document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  useIsDark.setState(isDark, true);
}

systemDark.addEventListener('change', () => applyTheme());
