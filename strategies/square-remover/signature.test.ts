import { expect, test } from 'vitest';
import { signatures } from '../signature.fixture.ts';

test('the strategies play as they did', async () => {
  expect(await signatures('square-remover')).toMatchInlineSnapshot(`
    {
      "beam": "11196 419d0f17",
      "greedy": "8105 cf57e435",
      "monte-carlo": "8374 a5e2c80d",
    }
  `);
});
