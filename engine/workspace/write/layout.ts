import { paths } from '#shared/workspace/paths.ts';
import type { Position } from '#shared/workspace/workspace.ts';
import { FileFault } from '../file-fault.ts';
import { parseLayout } from '../read/studio-file.ts';
import type { Transaction } from './transaction.ts';

export type Layout = Record<string, Position>;

/** A card a line, sorted, so that two people who move different cards merge cleanly. */
export function writeLayout(tx: Transaction, layout: Layout): void {
  const lines = Object.entries(layout)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, { x, y }]) => `  ${JSON.stringify(key)}: { "x": ${Math.round(x)}, "y": ${Math.round(y)} }`);
  if (lines.length > 0) tx.writeText(paths.layout, `{\n${lines.join(',\n')}\n}\n`);
  else tx.remove(paths.layout);
}

/** Gives a card's place to another key, or to none. A broken layout.json holds nothing else up. */
export function handOverPosition(tx: Transaction, from: string, to?: string): void {
  try {
    const { [from]: position, ...others } = parseLayout(tx.readText(paths.layout));
    if (position) writeLayout(tx, to ? { ...others, [to]: position } : others);
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
  }
}
