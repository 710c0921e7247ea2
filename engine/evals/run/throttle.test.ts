import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Throttle } from './throttle.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('sends one call alone, so that a rejected setting costs one call', () => {
  const throttle = new Throttle(32);
  throttle.calling();
  expect(throttle.limit).toBe(1);
  throttle.answered();
  expect(throttle.limit).toBe(32);
});

it('does not wait long for a slow first answer', () => {
  const throttle = new Throttle(32);
  throttle.calling();
  vi.advanceTimersByTime(5000);
  expect(throttle.limit).toBe(32);
});

it('halves once for calls that hit one rate limit, and climbs back as answers come', () => {
  const throttle = new Throttle(8);
  throttle.answered();
  for (let call = 0; call < 5; call++) throttle.heldUp({ reason: 'rate-limit', detail: 'Slow down.', ms: 2000 });
  expect([throttle.limit, throttle.waiting?.detail]).toEqual([4, 'Slow down.']);
  vi.advanceTimersByTime(2000);
  for (let call = 0; call < 40; call++) throttle.answered();
  expect([throttle.limit, throttle.waiting]).toEqual([8, null]);
});
