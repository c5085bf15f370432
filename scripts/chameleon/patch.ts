// What a dense patch costs `beam` on a sparse picture: tsx scripts/chameleon/patch.ts [pictures] [--work]
// Each 100×100 picture of strokes is drawn at 5 s as it is, and with an 8×8 checkerboard pasted on a random spot. The
// figure is the second length over the first plus 150, which is about what the patch is worth. With --work, the budget
// is 5,000 units of fixed work in place of the clock.
import { parseArgs } from 'node:util';
import { chameleon } from '../../problems/chameleon/index.ts';
import type { Picture } from '../../problems/chameleon/rules.ts';
import { InputError } from '../../problems/input-error.ts';
import { Random } from '../../problems/random.ts';
import { beam } from '../../strategies/chameleon/beam.ts';
import { contextFor } from '../../strategies/play.ts';
import { runScript } from './input.ts';

const N = 100;
const DENSITY = 0.05;
const PATCH_SIDE = 8;
const PATCH_WORTH = 150;
const BUDGET_MS = 5000;

function patched(picture: Picture, random: Random): Picture {
  const corner = N * random.between(0, N - PATCH_SIDE) + random.between(0, N - PATCH_SIDE);
  const cells = picture.cells.slice();
  for (let row = 0; row < PATCH_SIDE; row++) {
    for (let column = 0; column < PATCH_SIDE; column++) cells[corner + row * N + column] = (row + column) % 2;
  }
  return { ...picture, cells };
}

async function lengthBy(picture: Picture, isFixed: boolean): Promise<number> {
  const context = contextFor(beam, { budgetMs: BUDGET_MS, work: isFixed ? BUDGET_MS : undefined });
  const verdict = chameleon.judge(picture, await beam.solve(picture, context));
  if (!verdict.valid) throw new Error(verdict.reason);
  return verdict.score;
}

await runScript(async () => {
  const { values, positionals } = parseArgs({ options: { work: { type: 'boolean' } }, allowPositionals: true });
  const pictures = Number(positionals[0] ?? 10);
  if (!Number.isInteger(pictures) || pictures < 1) {
    throw new InputError(`the number of pictures must be 1 or more, got ${positionals[0]}`);
  }
  let sum = 0;
  for (let seed = 1; seed <= pictures; seed++) {
    const ranges = { n: [N, N], density: [DENSITY, DENSITY] } as const;
    const picture = chameleon.generate(seed, { ranges, choices: { family: ['strokes'] } });
    const plain = await lengthBy(picture, values.work ?? false);
    const withPatch = await lengthBy(patched(picture, new Random('patch', seed)), values.work ?? false);
    const ratio = withPatch / (plain + PATCH_WORTH);
    console.log(`seed ${seed}: ${plain} actions, ${withPatch} with the patch, ${ratio.toFixed(3)}`);
    sum += ratio;
  }
  console.log(`mean ${(sum / pictures).toFixed(3)}`);
});
