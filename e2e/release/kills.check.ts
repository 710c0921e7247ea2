import { killRound } from '../kills/round.ts';
import { VICTIMS } from '../kills/victims.ts';
import { test } from '../support/fixture.ts';

const ROUNDS = 100;
const names = Object.keys(VICTIMS) as (keyof typeof VICTIMS)[];

for (let seed = 1; seed <= ROUNDS; seed++) {
  const name = names[seed % names.length];
  test(`seed ${seed}: killing the ${name} loses nothing`, async ({ studio }) => {
    test.setTimeout(5 * 60_000);
    console.log(await killRound(studio, name, seed));
  });
}
