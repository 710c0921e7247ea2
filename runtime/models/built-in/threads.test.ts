import { expect, it } from 'vitest';
import { watchFreeCores } from './threads.ts';

it('takes the cores that other programs have lately left free, and always one', () => {
  let [now, others] = [0, 0];
  const threads = watchFreeCores(
    () => ({ cores: 8, others }),
    () => now,
  );
  const afterOneSecond = (busyCores: number) => {
    now += 1000;
    others += busyCores * 1000;
    return threads(4);
  };
  expect([0, 5, 5.2, 8, 0.1].map(afterOneSecond)).toEqual([4, 3, 3, 1, 4]);
});
