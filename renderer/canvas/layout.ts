import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey, type Position, type Workspace } from '#shared/workspace/workspace.ts';

export interface Box extends Position {
  width: number;
  height: number;
}

const CARD_SIZES = { bundle: { width: 248, height: 84 }, agent: { width: 440, height: 162 } };
/** The space between bundles and agents, in which the edges bend. */
export const LANE = 190;
const BUNDLE_GAP = 14;
/** Wide enough for the edges of an agent in the second column to pass between two in the first. */
const AGENT_GAP = 76;
const COLUMN_GAP = 36;
/** About the height of a card with results. */
const TALL_AGENT = 480;
/** About what a window shows at once. */
const SCREEN_HEIGHT = 1000;

const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** Agents by id, and each bundle near the agents that use it, so that few edges cross. Unused bundles come last. */
export function cardOrder({ agents, bundles, broken }: Pick<Workspace, 'agents' | 'bundles' | 'broken'>): ObjectRef[] {
  const users = Map.groupBy(
    agents.flatMap((agent, rank) => agent.bundles.map(({ use }, position) => ({ use, rank, position }))),
    ({ use }) => use,
  );
  const weighed = [...bundles, ...broken.filter(({ kind }) => kind === 'bundle')].map(({ id }) => {
    const uses = users.get(id) ?? [{ rank: agents.length, position: 0 }];
    return { id, rank: mean(uses.map(({ rank }) => rank)), position: mean(uses.map(({ position }) => position)) };
  });
  weighed.sort((a, b) => a.rank - b.rank || a.position - b.position);
  return [
    ...agents.map(({ id }): ObjectRef => ({ kind: 'agent', id })),
    ...broken.filter(({ kind }) => kind === 'agent'),
    ...weighed.map(({ id }): ObjectRef => ({ kind: 'bundle', id })),
  ];
}

/** Cards that were there keep their order, so that connecting two does not shuffle the others. */
export function keepOrder(previous: ObjectRef[], next: ObjectRef[]): ObjectRef[] {
  const ranks = new Map(previous.map((ref, rank) => [objectKey(ref), rank]));
  const rankOf = (ref: ObjectRef) => ranks.get(objectKey(ref)) ?? previous.length;
  return next.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** Stacks the boxes from the top, and gives the height of the stack. */
function stack(boxes: Box[], x: number, gap: number): number {
  let y = 0;
  for (const box of boxes) {
    Object.assign(box, { x, y });
    y += box.height + gap;
  }
  return Math.max(0, y - gap);
}

/** Where agents are many for their bundles, every second one stands further right, level with a gap. */
function placeAgents(agents: Box[], span: number): number {
  const x = CARD_SIZES.bundle.width + LANE;
  const isOuter = (index: number) => agents.length > 2 && span < agents.length * TALL_AGENT && index % 2 === 1;
  const inner = agents.filter((_box, index) => !isOuter(index));
  // Beside a much longer column of bundles, the agents spread out to stay near their own.
  const spare = (span - inner.reduce((sum, { height }) => sum + height, 0)) / Math.max(1, inner.length);
  const gap = agents.some((_box, index) => isOuter(index)) ? AGENT_GAP : Math.max(AGENT_GAP, spare);
  let bottom = stack(inner, x, gap);
  for (const [index, box] of agents.entries()) {
    const above = agents[index - 1];
    if (!isOuter(index) || !above) continue;
    box.x = x + CARD_SIZES.agent.width + COLUMN_GAP;
    box.y = above.y + above.height + (gap - box.height) / 2;
    bottom = Math.max(bottom, box.y + box.height);
  }
  return bottom;
}

function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * A box for every card, by key. Cards that were moved by hand stay there, and the rest take their automatic place.
 * One that would cover another, as when results make a card taller, moves down.
 */
export function arrange(
  order: ObjectRef[],
  heights: Record<string, number>,
  moved: Workspace['layout'],
  usedBundles = Infinity,
): Map<string, Box> {
  const cards = order.map((ref) => {
    const [key, { width, height }] = [objectKey(ref), CARD_SIZES[ref.kind]];
    return { key, kind: ref.kind, box: { x: 0, y: 0, width, height: heights[key] ?? height } };
  });
  const boxesOf = (wanted: ObjectRef['kind']) => cards.filter(({ kind }) => kind === wanted).map(({ box }) => box);
  const bundlesHeight = stack(boxesOf('bundle'), 0, BUNDLE_GAP);
  // In a long column, the agents stay beside the bundles that are used, which come first.
  const firstUnused = boxesOf('bundle')[usedBundles];
  const span = Math.min(bundlesHeight, Math.max(SCREEN_HEIGHT, firstUnused?.y ?? Infinity));
  const agentsHeight = placeAgents(boxesOf('agent'), span);
  for (const box of boxesOf('agent')) box.y += (span - agentsHeight) / 2;
  for (const { key, box } of cards) Object.assign(box, moved[key] ?? { y: Math.round(box.y) });

  const placed: Box[] = [];
  for (const { box } of cards.toSorted(
    (a, b) => Number(b.key in moved) - Number(a.key in moved) || a.box.y - b.box.y,
  )) {
    for (let other; (other = placed.find((candidate) => overlaps(candidate, box)));) {
      box.y = other.y + other.height + BUNDLE_GAP;
    }
    placed.push(box);
  }
  return new Map(cards.map(({ key, box }) => [key, box]));
}

export function boundsOf(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

export function contains(box: Box, { x, y }: Position): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}
