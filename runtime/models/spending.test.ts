import { expect, it } from 'vitest';
import { testStudio } from '#testing/studio.ts';
import type { ChosenModel } from './model.ts';
import { capFor, capProblem } from './spending.ts';

const costing = (cost: number | null): ChosenModel => ({ ref: 'some/model', costOf: () => cost }) as never;

it('keeps the settings’ cap in tokens where a model has no price and the others are free', async () => {
  const { api, host } = testStudio();
  await api.models.setCap({ cap: { cost: 5, tokens: 1000 } });
  const [unpriced, free, paid] = [costing(null), costing(0), costing(0.01)];
  expect(capFor(host, undefined, [unpriced, free])).toEqual({ tokens: 1000 });
  expect(capProblem(capFor(host, undefined, [unpriced, paid]), [unpriced, paid])).toContain('no known price');
});
