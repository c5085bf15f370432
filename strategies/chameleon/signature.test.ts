import { expect, test } from 'vitest';
import { signatures } from '../signature.fixture.ts';

test('the strategies play as they did', async () => {
  expect(await signatures('chameleon')).toMatchInlineSnapshot(`
    {
      "beam": "206 6aa7d074",
      "row-sweep": "862 6cbee76d",
      "snake": "221 0e7d7d22",
    }
  `);
});

test('also on a field that is small enough for exact', async () => {
  const choice = { ranges: { n: [5, 5] }, choices: {} };
  expect(await signatures('chameleon', { work: 30_000, choice })).toMatchInlineSnapshot(`
    {
      "beam": "26 3cba2c08",
      "exact": "26 3cba2c08",
      "row-sweep": "68 5c2bbcf6",
      "snake": "28 c6a23601",
    }
  `);
});
