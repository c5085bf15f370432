import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draw } from '../../../problems/chameleon/judge.ts';
import { Random } from '../../../problems/random.ts';
import { loadKernel } from '../kernel.ts';
import { anyPicture, generated, nearCheckerboards } from '../pictures.fixture.ts';
import { spell } from '../plan.ts';
import { wholeField } from '../regions.ts';
import { planRowSweep } from '../row-sweep.ts';
import { Annealer } from './annealer.ts';
import { answerOf, planOf } from './flips.ts';
import { SteinerTree } from './steiner.ts';
import { treeTour } from './tree-tour.ts';

/** The judge's count for some flips. Throws if they do not draw the picture. */
function judged(picture, flips) {
  const { actions, fault } = draw(picture, spell(picture, planOf(picture.n, flips)));
  if (fault !== undefined) throw new Error(fault);
  return actions.length;
}

function grown(picture, seed = 1) {
  const tree = new SteinerTree(picture, new Random(seed));
  if (tree.walls().length > 0) return undefined;
  tree.grow();
  return tree;
}

test("the annealer's running count is the judge's, at any temperature", () => {
  const temperatures = fc.constantFrom(0.1, 0.5, 1, 3);
  const property = fc.property(anyPicture(20), temperatures, (picture, temperature) => {
    const first = answerOf(picture, planRowSweep(picture));
    const annealer = new Annealer(loadKernel(picture.n), new Random(1));
    fc.pre(annealer.start(first.flips, wholeField(picture.n)));
    for (const heat of [temperature, 0.1]) {
      annealer.run(60_000, heat);
      const { flips, length } = annealer.best();
      expect(judged(picture, flips)).toBe(length);
      expect(length).toBeLessThanOrEqual(first.length);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('the annealer refuses a cell with too many flips, and can be started again', () => {
  const annealer = new Annealer(loadKernel(5), new Random(1));
  expect(annealer.start(Int32Array.of(1, 1, 1, 1, 1), wholeField(5))).toBe(false);
  expect(annealer.start(Int32Array.of(1, 1, 1), wholeField(5))).toBe(true);
  annealer.run(1000, 0.2);
  expect(annealer.best()).toEqual({ flips: Int32Array.of(1), length: 1 });
});

test('a tour of a tree draws the picture, however the tree was changed', () => {
  const property = fc.property(anyPicture(20), fc.nat(), fc.nat(5000), (picture, seed, tries) => {
    const tree = grown(picture, seed);
    fc.pre(tree !== undefined);
    tree.improve(tries);
    expect(judged(picture, treeTour(picture, tree.cells()))).toBeGreaterThanOrEqual(0);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('exchanging links saves bridges', () => {
  const tree = grown(generated(1, 40, 'noise', 0.1));
  const size = () => tree.cells().reduce((sum, held) => sum + held);
  const before = size();
  tree.improve(100_000);
  expect(size()).toBeLessThan(before);
});

test('a near-checkerboard has no tree', () => {
  expect(grown(nearCheckerboards(9)[0])).toBeUndefined();
});
