import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { builtInHashes } from '../bench/project/code/built-in.ts';
import { hashOf } from './code-hashes.ts';

test("a built-in strategy's hash is its own, and follows its code but not its comments", async () => {
  const folder = 'strategies/square-remover';
  const source = readFileSync(`${folder}/greedy.ts`, 'utf8');
  const edits = [source, `// A note.\n${source}`, source.replace("name: 'greedy'", "name: 'other'")];
  const [plain, commented, edited] = await Promise.all(edits.map((text) => hashOf(text, folder)));
  expect([commented === plain, edited === plain]).toEqual([true, false]);
  const { problems, strategies } = builtInHashes();
  const hashes = [...Object.values(problems), ...Object.values(strategies)];
  expect(new Set(hashes).size).toBe(hashes.length);
});
