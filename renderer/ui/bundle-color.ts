import { AGENT_SUITE_ID, SYSTEM_ID } from '#shared/workspace/ids.ts';

/** Lightness, chroma and hue, clear of the red, amber and green that mean status. The most unlike come first. */
const PALETTE = [
  [0.6, 0.18, 258],
  [0.68, 0.11, 190],
  [0.6, 0.2, 300],
  [0.68, 0.18, 348],
  [0.56, 0.06, 60],
  [0.74, 0.12, 228],
  [0.76, 0.11, 305],
  [0.52, 0.09, 218],
  [0.53, 0.17, 335],
  [0.5, 0.19, 278],
] as const;

const assigned = new Map<string, number>();

/** For a bundle that a trace or a run names and the workspace no longer has. */
function slotByName(id: string): number {
  return [...id].reduce((hash, character) => (hash * 31 + character.charCodeAt(0)) % 1_000_003, 7) % PALETTE.length;
}

/** Gives each new bundle the first of the least used colours. They are remembered, so adding one recolours no other. */
export function assignBundleColors(root: string, ids: readonly string[]): void {
  if (ids.every((id) => assigned.has(id))) return;
  const keyOf = (id: string) => `color:${root}:${id}`;
  for (const id of ids) {
    const slot = parseInt(localStorage.getItem(keyOf(id)) ?? '');
    if (slot in PALETTE) assigned.set(id, slot);
  }
  const uses = PALETTE.map((_, slot) => ids.filter((id) => assigned.get(id) === slot).length);
  for (const id of ids.toSorted()) {
    if (assigned.has(id)) continue;
    const fewest = Math.min(...uses);
    const slot = uses.indexOf(fewest);
    assigned.set(id, slot);
    uses[slot] = fewest + 1;
    try {
      localStorage.setItem(keyOf(id), String(slot));
    } catch {
      // With no room to remember it, the colour lasts while the window is open.
    }
  }
}

/** For marks and fills, not for text. The system prompt and the agent's own suite are grey. */
export function bundleColor(id: string | null | undefined, alpha = 1): string {
  const isBundle = id && id !== SYSTEM_ID && id !== AGENT_SUITE_ID;
  const [lightness, chroma, hue] = (isBundle && PALETTE[assigned.get(id) ?? slotByName(id)]) || [0.64, 0.02, 270];
  return `light-dark(oklch(${lightness} ${chroma} ${hue} / ${alpha}), oklch(${lightness + 0.06} ${chroma * 0.9} ${hue} / ${alpha}))`;
}
