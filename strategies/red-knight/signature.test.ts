import { expect, test } from 'vitest';
import { signatures } from '../signature.fixture.ts';

test('the strategies play as they did', async () => {
  expect(await signatures('red-knight')).toMatchInlineSnapshot(`
    {
      "bfs": "1 53647301",
      "direct": "1 53647301",
    }
  `);
});
