// Makes strategies/chameleon/weights.bin again: tsx scripts/chameleon/train.ts [rounds]
// The estimate learns to predict which positions of a beam leave descendants. All of it is seeded.
import { writeFileSync } from 'node:fs';
import { FAMILIES } from '../../problems/chameleon/families.ts';
import { chameleon } from '../../problems/chameleon/index.ts';
import { Random } from '../../problems/random.ts';
import { CARRY } from '../../strategies/chameleon/bands/board.ts';
import { addFrontTerms, PATTERN, WEIGHT_COUNT, WEIGHTS_FILE } from '../../strategies/chameleon/bands/estimate.ts';
import { BandSearch } from '../../strategies/chameleon/bands/search.ts';
import type { Tree } from '../../strategies/chameleon/bands/tree.ts';
import { packageFile } from '../../strategies/package-file.ts';
import { Model, SCALE } from './model.ts';

const FIRST_SEED = 1_000_000;
const ROUNDS = Number(process.argv[2] ?? 2500);
const SIDES = [12, 28] as const;
const WIDTH = 32;
const RATE = 0.04;
/** The share of a layer's label that comes from the next layer; the rest is its own softmax. */
const FORESIGHT = 0.93;
const NEGLIGIBLE = 1e-3;
const REPORT_EVERY = 500;
/** Every family, and more of the dense ones, on which the bands beat the tree tour. */
const MIX = [...Object.keys(FAMILIES), ...Array(5).fill('noise'), ...Array(3).fill('dither')];

function softmax(estimates: Int32Array): Float64Array {
  const least = Math.min(...estimates);
  const shares = Float64Array.from(estimates, (estimate) => Math.exp((least - estimate) / SCALE));
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}

/** Adds each node's amount to its parent's. */
function sumByParent(tree: Tree, depth: number, amounts: Float64Array): Float64Array {
  const sums = new Float64Array(tree.layers[depth - 1].length);
  for (let index = 0; index < amounts.length; index++) sums[tree.parentOf(depth, index)] += amounts[index];
  return sums;
}

/** Adds `amount` for each window that the move to the board's position made, and takes it from each that it ended. */
function addChangedWindows({ board }: Tree, move: number, amount: number, gradient: Float64Array): void {
  const other = board.cursor - board.steps[move & 3];
  const corner = Math.min(board.cursor, other) - board.stride - 1;
  const [rows, columns] = move & 1 ? [4, 3] : [3, 4];
  for (const sign of [1, -1]) {
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        gradient[PATTERN + board.window(corner + row * board.stride + column)] += sign * amount;
      }
    }
    if (sign > 0) board.undo(move);
  }
  board.apply(move);
}

/** The gradient of the cross-entropy between each layer's labels and its softmax, walking back from the last layer. */
function gradientOf({ tree, winner }: BandSearch, softmaxes: Float64Array[]): Float64Array {
  const gradient = new Float64Array(WEIGHT_COUNT);
  const last = tree.layers.length - 1;
  let labels: Float64Array = softmaxes[last].map((share, index) => (winner < 0 ? share : Number(index === winner)));
  // A move's windows count for every descendant, so each node carries the errors of its whole subtree.
  let inherited: Float64Array = new Float64Array(labels.length);
  let error = 0;
  const terms = { add: (index: number, amount: number): number => (gradient[index] += error * amount) };
  for (let depth = last; depth > 0; depth--) {
    for (let index = 0; index < labels.length; index++) {
      error = labels[index] - softmaxes[depth][index];
      inherited[index] += error;
      labels[index] -= (1 - FORESIGHT) * error;
      tree.visit(depth, index);
      const move = tree.moveOf(depth, index);
      if (move & CARRY && Math.abs(inherited[index]) > NEGLIGIBLE) {
        addChangedWindows(tree, move, inherited[index], gradient);
      }
      addFrontTerms(tree.board, terms);
    }
    labels = sumByParent(tree, depth, labels);
    inherited = sumByParent(tree, depth, inherited);
  }
  return gradient;
}

const model = new Model();
const random = new Random('chameleon training');
let [actions, cells, lost] = [0, 0, 0];
for (let round = 0; round < ROUNDS; round++) {
  const picture = chameleon.generate(FIRST_SEED + round, {
    ranges: { n: SIDES },
    choices: { family: [random.pick(MIX)] },
  });
  if (!picture.cells.includes(1, 1)) continue;
  const search = new BandSearch(picture, model.weights, WIDTH);
  const softmaxes: Float64Array[] = [new Float64Array(0)];
  while (search.step(WIDTH)) softmaxes.push(softmax(search.kept.estimates.subarray(0, search.kept.count)));
  model.learn(gradientOf(search, softmaxes), RATE * Math.min(1, 2 * (1 - round / ROUNDS)));
  actions += softmaxes.length;
  cells += picture.n ** 2;
  lost += Number(search.winner < 0);
  if ((round + 1) % REPORT_EVERY === 0) {
    console.error(`round ${round + 1}: ${(actions / cells).toFixed(3)} actions a cell, ${lost} games given up`);
    [actions, cells, lost] = [0, 0, 0];
  }
}
writeFileSync(packageFile(...WEIGHTS_FILE), model.weights);
