import { expect, test } from 'vitest';
import { signatures } from '../signature.fixture.ts';

test('the strategies play as they did', async () => {
  expect(await signatures('chameleon')).toMatchInlineSnapshot();
});

test('also on a field that is small enough for exact', async () => {
  const choice = { ranges: { n: [5, 5] }, choices: {} };
  expect(await signatures('chameleon', { work: 30_000, choice })).toMatchInlineSnapshot();
});
