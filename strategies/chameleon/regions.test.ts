import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draw } from '../../problems/chameleon/judge.ts';
import { Random } from '../../problems/random.ts';
import { Deadline } from '../deadline.ts';
import { beam } from './beam.ts';
import { Drafter } from './drafter.ts';
import { loadKernel } from './kernel.ts';
import { anyPicture, generated, painted, solved } from './pictures.fixture.ts';
import { spell } from './plan.ts';
import { disjoint, gainfulRegions, holds, regionAround } from './regions.ts';
import { Slice } from './slice.ts';

function toured(picture, regions, seed = 1) {
  const { n } = picture;
  const settings = { width: 8, beamShare: 0.5 };
  const drafter = new Drafter(picture, loadKernel(n), new Random(seed), settings, new Float64Array(n * n).fill(1));
  const limit = Slice.of(new Deadline({ budgetMs: 600_000, work: 10_000 }));
  return drafter.tour(regions, { slice: limit.part(1, 5), limit });
}

function withPatch({ n, cells }, top, left) {
  const patch = { top, left, bottom: top + 8, right: left + 8 };
  return painted(n, (row, column, cell) => (holds(n, patch, cell) ? (row + column) % 2 : cells[cell]));
}

test('a tour with bands in any regions, overlapping or not, draws the picture', () => {
  let drafts = 0;
  const corners = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(9), fc.nat(9)), { maxLength: 4 });
  const property = fc.property(anyPicture(24), corners, fc.nat(), (picture, spots, seed) => {
    const { n } = picture;
    const regions = spots.map(([row, column, rows, columns]) => {
      const [top, left] = [row % (n - 2), column % (n - 2)];
      return { top, left, bottom: Math.min(n, top + 3 + rows), right: Math.min(n, left + 3 + columns) };
    });
    const plan = toured(picture, regions, seed);
    if (plan === undefined) return;
    drafts++;
    expect(draw(picture, spell(picture, plan)).fault).toBeUndefined();
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(drafts).toBeGreaterThan(140);
});

test.each([
  [0, 0],
  [0, 1],
  [15, 32],
  [32, 32],
  [20, 10],
])('a checkerboard patch at row %d, column %d leaves the rest to the tour', (top, left) => {
  const picture = withPatch(generated(1, 40, 'strokes', 0.05), top, left);
  expect(draw(picture, spell(picture, toured(picture, []))).fault).toBeUndefined();
});

test('a patch costs beam little more than it is worth', () => {
  const plain = generated(1, 60, 'strokes', 0.08);
  const [without, patched] = [plain, withPatch(plain, 26, 26)].map(
    (picture) => solved(beam, picture, { work: 400 }).length,
  );
  expect(patched).toBeLessThan(1.05 * (without + 150));
});

test('regions are chosen where the cells gain more than the overhead', () => {
  const [large, small, slight] = [
    { top: 2, left: 3, bottom: 12, right: 20 },
    { top: 20, left: 22, bottom: 30, right: 30 },
    { top: 22, left: 2, bottom: 27, right: 7 },
  ];
  const gains = new Float64Array(900).map((_, cell) =>
    [large, small, slight].some((region) => holds(30, region, cell)) ? 0.8 : -1,
  );
  expect(gainfulRegions(30, gains)).toEqual([large, small]);
});

test('disjoint regions hold each cell of the given ones exactly once', () => {
  const property = fc.property(fc.array(fc.nat(899), { maxLength: 20 }), (cells) => {
    const regions = cells.map((cell) => regionAround(30, cell, 2));
    const apart = disjoint(regions);
    for (let cell = 0; cell < 900; cell++) {
      const count = apart.filter((region) => holds(30, region, cell)).length;
      if (count !== 1) expect([count, regions.some((region) => holds(30, region, cell))]).toEqual([0, false]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
