import { afterEach, expect, it, vi } from 'vitest';

afterEach(() => void vi.unstubAllGlobals());

it.each([
  ['Macintosh', 'metaKey', 'ctrlKey'],
  ['Windows', 'ctrlKey', 'metaKey'],
])('on %s, Mod is %s and not %s', async (userAgent, mod, other) => {
  vi.stubGlobal('navigator', { userAgent });
  vi.resetModules();
  const { matchesShortcut } = await import('./keys.ts');
  const press = { key: 'k', ctrlKey: false, metaKey: false, altKey: false, shiftKey: false };
  expect(matchesShortcut({ ...press, [mod]: true }, 'Mod+K')).toBe(true);
  expect(matchesShortcut({ ...press, [other]: true }, 'Mod+K')).toBe(false);
  expect(matchesShortcut({ ...press, [other]: true }, 'K')).toBe(false);
});
