import { expect, test } from 'vitest';
import type { Step } from '#shared/workflows/steps.ts';
import { loosenedSteps } from './weakening.ts';

const sign: Step = { id: 'sign', approve: 'Go?' };
const post: Step = { id: 'post', tool: 'mail/send' };
const over = (limit: number): Step => ({ id: 'large', if: { value: '{{sum}}', over: limit }, then: [sign] });
const loop: Step = { id: 'polish', repeat: [post], until: { value: '{{post}}' } };

test.each<[Step[], Step[], string]>([
  [[sign, post], [post], 'The approval “sign” was removed'],
  [[sign, post], [post, sign], 'The step “post” no longer waits for the approval “sign”'],
  [[sign, post], [over(5), post], 'The approval “sign” is now asked for under another condition'],
  [[over(5), post], [over(500), post], 'The approval “sign” is now asked for under another condition'],
  [[loop], [{ ...loop, otherwise: 'continue' }], 'The check that ends “polish” no longer has to hold'],
  [[post], [{ ...post, otherwise: 'continue' }], 'The call “post” no longer stops the run when it is declined'],
  [[loop], [{ ...loop, limit: 9 }], 'The rounds of “polish” were raised from 3 to 9'],
])('names what lets more through: %#', (before, after, text) => {
  expect(loosenedSteps(before, after).map((each) => each.text)).toEqual([text]);
});

test('an approval that is reworded, or always asked for, weakens nothing', () => {
  expect(loosenedSteps([over(5), post], [{ ...sign, approve: 'Send?' }, post])).toEqual([]);
});
