import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { arrange, keepOrder } from './layout.ts';

const refs = (kind: ObjectRef['kind'], count: number) =>
  Array.from({ length: count }, (_, n) => ({ kind, id: `${n}` }));

it('puts bundles left of agents, and a third column level with the gap in the second', () => {
  const boxes = arrange(
    [...refs('agent', 3), ...refs('bundle', 2)],
    { 'agent:0': 400, 'agent:1': 300, 'agent:2': 200 },
    {},
  );
  const [top, outer, bottom, bundle] = [...boxes.values()].map((box) => ({ ...box, right: box.x + box.width }));
  if (!top || !outer || !bottom || !bundle) throw new Error('A card has no place.');
  expect(bundle.right).toBeLessThan(top.x);
  expect(top.right).toBeLessThan(outer.x);
  expect(outer.y + outer.height / 2).toBe((top.y + top.height + bottom.y) / 2);
});

it('keeps agents beside the bundles they use, above a long tail of unused ones', () => {
  const boxes = arrange([...refs('agent', 2), ...refs('bundle', 200)], {}, {}, 20);
  expect(boxes.get('agent:1')?.y).toBeLessThan(boxes.get('bundle:20')?.y ?? 0);
});

it('never lets cards overlap, however tall they grow and wherever one was put', () => {
  const position = fc.record({ x: fc.integer({ min: -100, max: 900 }), y: fc.integer({ min: -100, max: 900 }) });
  const heights = fc.array(fc.integer({ min: 100, max: 900 }), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(heights, fc.nat(12), position, (tall, bundles, moved) => {
      const order = [...refs('agent', tall.length), ...refs('bundle', bundles)];
      const arranged = arrange(order, Object.fromEntries(tall.map((height, n) => [`agent:${n}`, height])), {
        'agent:0': moved,
      });
      expect(arranged.get('agent:0')).toMatchObject(moved);
      const boxes = [...arranged.values()];
      for (const [index, a] of boxes.entries()) {
        for (const b of boxes.slice(index + 1)) {
          expect(a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + b.height || b.y >= a.y + a.height).toBe(
            true,
          );
        }
      }
    }),
    { seed: 1 },
  );
});

it('keeps the order of cards that were there, and adds new ones last', () => {
  const [a, b, c] = refs('bundle', 3) as [ObjectRef, ObjectRef, ObjectRef];
  expect(keepOrder([b, a], [c, a, b])).toEqual([b, a, c]);
});
