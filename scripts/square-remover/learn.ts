// Learns one set of weights. The same lesson always gives the same weights.
import { Random } from '../../problems/random.ts';
import { squareRemover } from '../../problems/square-remover/index.ts';
import { FIELDS, Kernel } from '../../strategies/square-remover/kernel.ts';
import { STORED_WEIGHTS } from '../../strategies/square-remover/pieces.ts';
import { type BoardClass, UNITS_A_NAT, type Weights } from '../../strategies/square-remover/weights.ts';
import { playEpisode } from './episode.ts';
import { buildFeatures, type Features } from './features.ts';

export interface Lesson extends BoardClass {
  seed: number;
  rounds: number;
  width: number;
}

/** Cases below this seed are left for measuring. */
const FIRST_TRAINING_SEED = 1_000_000;
const TRAINING_SEEDS = 1_000_000_000;
const LAYERS_A_ROUND = 200;
/** A game is left after this many layers, well before its moves run out. */
const LAYERS_A_GAME = 4000;
/** Lower than in play. A board that tries few squares has few descendants, which would pass for a flaw of its tiles. */
const READY_MARGIN = 3 * UNITS_A_NAT;
const DOUBLES_MARGIN = 2 * UNITS_A_NAT;
const START_MOVE_COST = 5;
const RATE = 0.05;
/** What running means keep of their past at each round. */
const DECAY = 0.98;
/** Added to RMSProp's divisor, so that a pattern that was seen once does not take a full step. */
const DAMPING = 1;

/** The parameters, in nats, with the cost of a move last, and the RMSProp state that moves them. */
class Model {
  private readonly features: Features = buildFeatures();
  private readonly values = Float64Array.from([...this.features.start, START_MOVE_COST]);
  private readonly rates = [...this.features.rates, 1];
  private readonly meanSquares = new Float64Array(this.values.length);
  private steps = 0;

  weights(): Pick<Weights, 'moveCost' | 'pieces'> {
    const { weight, parameter, share } = this.features;
    const sums = new Float64Array(STORED_WEIGHTS);
    for (let term = 0; term < weight.length; term++) sums[weight[term]] += share[term] * this.values[parameter[term]];
    const pieces = new Int16Array(STORED_WEIGHTS);
    for (let index = 0; index < STORED_WEIGHTS; index++) pieces[index] = Math.round(sums[index] * UNITS_A_NAT);
    return { moveCost: Math.round(this.values[this.values.length - 1] * UNITS_A_NAT), pieces };
  }

  step(kernel: Kernel, costGradient: number, rate: number): void {
    const gradient = this.gradientOf(kernel);
    gradient[gradient.length - 1] = costGradient;
    const blend = Math.max(1 - DECAY, 1 / ++this.steps);
    for (let index = 0; index < gradient.length; index++) {
      this.meanSquares[index] += blend * (gradient[index] ** 2 - this.meanSquares[index]);
      this.values[index] +=
        (rate * this.rates[index] * gradient[index]) / (Math.sqrt(this.meanSquares[index]) + DAMPING);
    }
  }

  private gradientOf(kernel: Kernel): Float64Array {
    const { sources } = kernel;
    const { weight, parameter, share } = this.features;
    kernel.run.collectGradient();
    const ofKernel = new Float32Array(kernel.bytes.buffer, kernel.run.WEIGHT_GRADIENT.value, sources.length);
    const ofStored = new Float64Array(STORED_WEIGHTS);
    for (let index = 0; index < sources.length; index++) ofStored[sources[index]] += ofKernel[index];
    const gradient = new Float64Array(this.values.length);
    for (let term = 0; term < weight.length; term++) gradient[parameter[term]] += share[term] * ofStored[weight[term]];
    return gradient;
  }
}

export default function learn({ colors, minN, maxN, seed, rounds, width }: Lesson): Weights {
  const random = new Random('square-remover training', seed, colors, minN);
  const model = new Model();
  const kernels = Array.from(
    { length: maxN - minN + 1 },
    (_, index) => new Kernel({ n: minN + index, colors }, model.weights(), LAYERS_A_ROUND * width),
  );
  let movesASquare = 1;
  for (let round = 0; round < rounds; round++) {
    const n = minN + (round % kernels.length);
    const kernel = kernels[n - minN];
    const { moveCost, pieces } = model.weights();
    kernel.setPieces(pieces);
    if (Math.floor(round / kernels.length) % (LAYERS_A_GAME / LAYERS_A_ROUND) === 0) {
      const choice = { ranges: { n: [n, n], colors: [colors, colors] }, choices: {} } as const;
      kernel.deal(kernel.board(0), squareRemover.generate(FIRST_TRAINING_SEED + random.below(TRAINING_SEEDS), choice));
      kernel.run.startBeam(kernel.board(0), moveCost, READY_MARGIN, DOUBLES_MARGIN, 0);
    } else {
      kernel.run.revalueLayer(moveCost);
    }
    const costGradient = playEpisode(kernel, { width, layers: LAYERS_A_ROUND, moveCost });
    model.step(kernel, costGradient, RATE * Math.min(1, 2 * (1 - round / rounds)));
    const best = kernel.run.bestBoard();
    const pace = kernel.read(best, FIELDS.moves) / kernel.read(best, FIELDS.score);
    movesASquare += (pace - movesASquare) * Math.max(1 - DECAY, 1 / (round + 1));
  }
  const { moveCost, pieces } = model.weights();
  return { colors, minN, maxN, moveCost, squareWorth: Math.round(moveCost * movesASquare), pieces };
}
