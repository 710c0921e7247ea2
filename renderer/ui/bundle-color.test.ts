import { afterEach, expect, it, vi } from 'vitest';

afterEach(() => vi.unstubAllGlobals());

async function colorsAtStart(ids: string[]): Promise<string[]> {
  vi.resetModules();
  const { assignBundleColors, bundleColor } = await import('./bundle-color.ts');
  assignBundleColors('/workspace', ids);
  return ids.map((id) => bundleColor(id));
}

it('keeps each bundle’s colour at the next start, when one that sorts before them was added', async () => {
  const stored = new Map<string, string>();
  vi.stubGlobal('localStorage', { getItem: stored.get.bind(stored), setItem: stored.set.bind(stored) });
  const before = await colorsAtStart(['mail', 'tax']);
  const [added, ...kept] = await colorsAtStart(['files', 'mail', 'tax']);
  expect(kept).toEqual(before);
  expect(before).not.toContain(added);
});
