import { expect, test } from 'vitest';
import { signatures } from '../signature.fixture.ts';

test('the strategies play as they did', async () => {
  expect(await signatures('square-remover')).toMatchInlineSnapshot(`
    {
      "beam": "11232 79ef8aa4",
      "greedy": "8094 6d25a8dc",
      "monte-carlo": "8413 83bba037",
    }
  `);
});
