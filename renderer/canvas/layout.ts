import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey, type Position, type Workspace } from '#shared/workspace/workspace.ts';
import type { Group } from './groups.ts';

export interface Size {
  width: number;
  height: number;
}

export type Box = Position & Size;

/** What is to be laid out. `heights` are the measured ones, by key. */
export interface Cards {
  order: ObjectRef[];
  groups: Group[];
  heights: Record<string, number>;
  /** The first agent that each workflow runs, level with which it stands. */
  runs?: Record<string, string>;
}

/** How many bundles, and how many agents, stand side by side. */
export interface Shape {
  bundles: number;
  agents: number;
}

const BUNDLE = { width: 248, height: 84 };
const AGENT = { width: 440, height: 162 };
const WORKFLOW = { width: 248, height: 104 };
/** The space between the last agents and the workflows. */
export const WORKFLOW_LANE = 72;
/** Bundles end here and grow to the left, so the agents and all stored positions keep their place. */
export const LANE_START = BUNDLE.width;
/** The space between bundles and agents, in which the edges bend. */
export const LANE = 190;
export const BUNDLE_GAP = 14;
export const FRAME = { header: 56, padding: 12, gap: 24 };
const FOLDED = { width: 2 * BUNDLE.width - 100, height: 132 };
/** Wide enough for the edges of an agent in the second column to pass between two in the first. */
const AGENT_GAP = 76;
const COLUMN_GAP = 36;
/** About the height of a card with results. */
const TALL_AGENT = 480;
/** So few cards keep one column of bundles, whatever the window. */
const HANDFUL = { bundles: 8, agents: 3 };

/** A card or a group. `members` lie relative to its box. */
interface Block {
  key: string;
  box: Box;
  members?: Map<string, Box>;
}

const boxed = (key: string, size: Size, heights: Cards['heights'] = {}): Block => ({
  key,
  box: { x: 0, y: 0, width: size.width, height: heights[key] ?? size.height },
});

const across = (count: number) => count * (BUNDLE.width + BUNDLE_GAP) - BUNDLE_GAP;

/** As few rows as the columns allow, evenly filled. */
function frame({ key, members }: Group, mostColumns: number): Block {
  const rows = Math.ceil(members.length / mostColumns);
  const columns = Math.ceil(members.length / rows);
  const slot = (at: number): Box => ({
    ...BUNDLE,
    x: FRAME.padding + (at % columns) * (BUNDLE.width + BUNDLE_GAP),
    y: FRAME.header + Math.floor(at / columns) * (BUNDLE.height + BUNDLE_GAP),
  });
  const size = {
    width: across(columns) + 2 * FRAME.padding,
    height: FRAME.header + rows * (BUNDLE.height + BUNDLE_GAP),
  };
  return { ...boxed(key, size), members: new Map(members.map((member, at) => [member, slot(at)])) };
}

/** Fills rows that end at the lane, each block in the first row with room for it. Gives their height. */
function placeBundles(boxes: Box[], width: number, gap: number): number {
  const rows: { boxes: Box[]; width: number }[] = [];
  for (const box of boxes) {
    const row = rows.find((each) => each.width + gap + box.width <= width);
    if (row) Object.assign(row, { boxes: [...row.boxes, box], width: row.width + gap + box.width });
    else rows.push({ boxes: [box], width: box.width });
  }
  let y = 0;
  for (const row of rows) {
    let x = LANE_START - row.width;
    for (const box of row.boxes) {
      Object.assign(box, { x, y });
      x += box.width + gap;
    }
    y += Math.max(...row.boxes.map(({ height }) => height)) + gap;
  }
  return Math.max(0, y - gap);
}

/** Every second column stands level with the gaps of the one before it. Gives their height. */
function placeAgents(agents: Box[], columns: number, span: number): number {
  // Beside a much longer column of bundles, the agents spread out to stay near their own.
  const spare = (span - agents.reduce((sum, { height }) => sum + height, 0)) / agents.length;
  const gap = columns > 1 ? AGENT_GAP : Math.max(COLUMN_GAP, spare);
  const bottoms = Array.from({ length: columns }, () => -Infinity);
  let top = 0;
  for (let first = 0; first < agents.length; first += columns) {
    const row = agents.slice(first, first + columns);
    // The middle of the gap below this row's even columns, through which the edges of the odd ones pass.
    const line = Math.max(
      ...row.map(({ height }, column) =>
        column % 2 === 0 ? top + height + gap / 2 : (bottoms[column] ?? 0) + COLUMN_GAP + height / 2,
      ),
    );
    for (const [column, box] of row.entries()) {
      box.x = LANE_START + LANE + column * (AGENT.width + COLUMN_GAP);
      box.y = line - (column % 2 === 0 ? gap / 2 + box.height : box.height / 2);
      bottoms[column] = box.y + box.height;
    }
    top = line + gap / 2;
  }
  return Math.max(0, ...bottoms);
}

function automaticPlaces({ order, groups, heights, runs }: Cards, shape: Shape): Block[] {
  const keys = (kind: ObjectRef['kind']) => order.filter((ref) => ref.kind === kind).map(objectKey);
  const grouped = new Set(groups.flatMap(({ members }) => members));
  const left = [
    ...groups.map((group) => (group.isFolded ? boxed(group.key, FOLDED) : frame(group, shape.bundles))),
    ...keys('bundle').flatMap((key) => (grouped.has(key) ? [] : boxed(key, BUNDLE, heights))),
  ];
  const agents = keys('agent').map((key) => boxed(key, AGENT, heights));
  const [gap, padding] = groups.length > 0 ? [FRAME.gap, 2 * FRAME.padding] : [BUNDLE_GAP, 0];
  const span = placeBundles(
    left.map(({ box }) => box),
    across(shape.bundles) + padding,
    gap,
  );
  const agentsHeight = placeAgents(
    agents.map(({ box }) => box),
    shape.agents,
    span,
  );
  for (const { box } of agents) box.y = Math.round(box.y + (span - agentsHeight) / 2);
  const workflows = keys('workflow').map((key) => boxed(key, WORKFLOW, heights));
  const x = Math.max(LANE_START, ...agents.map(({ box }) => box.x + box.width)) + WORKFLOW_LANE;
  let y = -Infinity;
  for (const { key, box } of workflows) {
    y = Math.max(y, (agents.find((agent) => agent.key === runs?.[key]) ?? agents[0])?.box.y ?? 0);
    Object.assign(box, { x, y });
    y += box.height + BUNDLE_GAP;
  }
  return [...agents, ...left, ...workflows];
}

/** The shape in which the cards show largest in that much room. More columns hide more edges, so they must earn it. */
export function bestShape(cards: Cards, room: Size): Shape {
  const agents = cards.order.filter(({ kind }) => kind === 'agent').length;
  const bundles = cards.order.filter(({ kind }) => kind === 'bundle').length;
  if (bundles <= HANDFUL.bundles && agents <= HANDFUL.agents)
    return { bundles: 1, agents: agents > 2 && bundles * (BUNDLE.height + BUNDLE_GAP) < agents * TALL_AGENT ? 2 : 1 };
  let best = { shape: { bundles: 1, agents: 1 }, score: 0 };
  for (let left = 1; left <= 2 * Math.sqrt(bundles) + 1; left++) {
    for (let right = 1; right <= Math.sqrt(agents) + 1; right++) {
      const shape = { bundles: left, agents: right };
      const { width, height } = boundsOf(automaticPlaces(cards, shape).map(({ box }) => box));
      const zoom = Math.min(1, room.width / width, room.height / height);
      const score = zoom * (left > 1 ? 0.9 : 1) * 0.995 ** left * 0.93 ** right;
      if (score > best.score) best = { shape, score };
    }
  }
  return best.shape;
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/**
 * A box for every group and every card that shows, by key. What was moved by hand stays there, and the rest take their
 * automatic place. One that would cover another, as when results make a card taller, moves down.
 */
export function arrange(cards: Cards, shape: Shape, moved: Workspace['layout']): Map<string, Box> {
  const apart = cards.groups.flatMap(({ members }) => members.filter((key) => key in moved));
  const blocks = [...automaticPlaces(cards, shape), ...apart.map((key) => boxed(key, BUNDLE))];
  for (const { key, box } of blocks) Object.assign(box, moved[key]);
  // A card keeps its place before a group does, whose size depends on the window.
  const rank = ({ key }: Block) => (key in moved ? Number(key.startsWith('group:')) : 2);
  const placed: Box[] = [];
  for (const { box } of blocks.toSorted((a, b) => rank(a) - rank(b) || a.box.y - b.box.y)) {
    for (let other; (other = placed.find((candidate) => overlaps(candidate, box)));) {
      box.y = other.y + other.height + BUNDLE_GAP;
    }
    placed.push(box);
  }
  const boxes = new Map<string, Box>();
  for (const { key, box, members = [] } of blocks) {
    boxes.set(key, box);
    for (const [member, slot] of members) {
      if (!(member in moved)) boxes.set(member, { ...slot, x: box.x + slot.x, y: box.y + slot.y });
    }
  }
  return boxes;
}

export function boundsOf(boxes: Box[]): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  return { x, y, width: right - x, height: Math.max(...boxes.map((box) => box.y + box.height)) - y };
}

export function contains(box: Box, { x, y }: Position): boolean {
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}
