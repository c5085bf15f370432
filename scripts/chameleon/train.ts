// Makes strategies/chameleon/weights.bin again: tsx scripts/chameleon/train.ts [rounds]
// The estimate learns to predict which positions of a beam leave descendants. All of it is seeded.
import { writeFileSync } from 'node:fs';
import { PLAIN_FAMILIES } from '../../problems/chameleon/families.ts';
import { chameleon } from '../../problems/chameleon/index.ts';
import type { Range } from '../../problems/problem.ts';
import { Random } from '../../problems/random.ts';
import { BandSearch, weightsFile } from '../../strategies/chameleon/bands/search.ts';
import { WEIGHT_COUNT } from '../../strategies/chameleon/kernel/bands/layout.ts';
import { loadKernel } from '../../strategies/chameleon/kernel.ts';
import { Model, SCALE } from './model.ts';

const FIRST_SEED = 1_000_000;
const ROUNDS = Number(process.argv[2] ?? 9000);
const SIDES = [10, 38] as const;
const WIDTH = 32;
const RATE = 0.035;
const ROUNDS_PER_STEP = 2;
/** The share of a layer's label that comes from the next layer; the rest is its own softmax. */
const FORESIGHT = 0.98;
const REPORT_EVERY = 500;
/** Every plain family, and more of the dense ones, on which the bands beat the tree tour. */
const MIX: { family: string; density?: Range }[] = [
  ...Object.keys(PLAIN_FAMILIES).map((family) => ({ family })),
  ...Array(2).fill({ family: 'noise' }),
  ...Array(7).fill({ family: 'noise', density: [0.35, 0.7] }),
  ...Array(3).fill({ family: 'dither' }),
  { family: 'maze' },
];

const kernel = loadKernel(SIDES[1]);

/** The softmax of the estimates in the search's last layer. */
function softmax({ width }: BandSearch): number[] {
  const estimates = [...new Int32Array(kernel.memory.buffer, kernel.ESTIMATES_ADDRESS.value, width)];
  const least = Math.min(...estimates);
  const shares = estimates.map((estimate) => Math.exp((least - estimate) / SCALE));
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => share / total);
}

/** Adds the gradient of the cross-entropy between each layer's labels and its softmax, from the last layer back. */
function addGradient(softmaxes: number[][]): void {
  const last = softmaxes.length - 1;
  const winner = kernel.winner.value;
  let labels = softmaxes[last].map((share, index) => (winner < 0 ? share : Number(index === winner)));
  let inherited = labels.map(() => 0);
  for (let depth = last; depth > 0; depth--) {
    const parentLabels = softmaxes[depth - 1].map(() => 0);
    const parentInherited = parentLabels.slice();
    for (let index = 0; index < labels.length; index++) {
      const error = labels[index] - softmaxes[depth][index];
      const parent = kernel.parentOf(depth, index);
      kernel.addError(depth, index, error, inherited[index] + error);
      parentLabels[parent] += labels[index] - (1 - FORESIGHT) * error;
      parentInherited[parent] += inherited[index] + error;
    }
    [labels, inherited] = [parentLabels, parentInherited];
  }
}

const model = new Model();
const random = new Random('chameleon training');
let [actions, cells, lost] = [0, 0, 0];
for (let round = 0; round < ROUNDS; round++) {
  const { family, density } = random.pick(MIX);
  const picture = chameleon.generate(FIRST_SEED + round, {
    ranges: { n: SIDES, ...(density && { density }) },
    choices: { family: [family] },
  });
  if (!picture.cells.includes(1, 1)) continue;
  kernel.setSide(picture.n);
  const search = new BandSearch(kernel, picture, { maxWidth: WIDTH, weights: new Uint8Array(model.weights.buffer) });
  const softmaxes = [softmax(search)];
  while (search.step(WIDTH)) softmaxes.push(softmax(search));
  addGradient(softmaxes);
  if ((round + 1) % ROUNDS_PER_STEP === 0) {
    const gradient = new Float32Array(kernel.memory.buffer, kernel.GRADIENT_ADDRESS.value, WEIGHT_COUNT);
    model.learn(gradient, RATE * Math.min(1, 2 * (1 - round / ROUNDS)));
    gradient.fill(0);
  }
  actions += softmaxes.length;
  cells += picture.n ** 2;
  lost += Number(kernel.winner.value < 0);
  if ((round + 1) % REPORT_EVERY === 0) {
    console.error(`round ${round + 1}: ${(actions / cells).toFixed(3)} actions a cell, ${lost} games given up`);
    [actions, cells, lost] = [0, 0, 0];
  }
}
writeFileSync(weightsFile(), model.weights);
