// The parameters that training moves, and how the weights of the estimate follow from them.
import { BLACK } from '../../problems/chameleon/rules.ts';
import * as layout from '../../strategies/chameleon/kernel/bands/layout.ts';

/** Weights are whole numbers of this many to a unit of the softmax. */
export const SCALE = 64;
const RMS_DECAY = 0.98;

/** Parts of a 3×3 window, as its cells row by row. */
const CENTRE = [4];
const CORNERS = [0, 1, 3, 4].map((first) => [0, 1, 3, 4].map((cell) => first + cell));
const CROSS = [1, 3, 4, 5, 7];
const HALVES = [
  [0, 1, 2, 3, 4, 5],
  [3, 4, 5, 6, 7, 8],
  [0, 1, 3, 4, 6, 7],
  [1, 2, 4, 5, 7, 8],
];
const WHOLE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** The cursor's cell in each of the four windows of `CORNER`. */
const CURSOR_CELLS = [8, 6, 2, 0];
/** Parts of a 4×4 window that no 3×3 window holds: its middle rows or columns, and three rows or columns. */
const SQUARE = Array.from({ length: 16 }, (_, cell) => cell);
const strips = (first: number, last: number): number[][] => [
  SQUARE.filter((cell) => cell >> 2 >= first && cell >> 2 <= last),
  SQUARE.filter((cell) => cell % 4 >= first && cell % 4 <= last),
];
const MIDDLES = strips(1, 2);
const THIRDS = [...strips(0, 2), ...strips(1, 3)];
const FOURS = SQUARE.map((power) => 4 ** power);

/** The tokens on some cells of a window, as a number that the eight symmetries leave alone. */
function classOf(tokens: number[], cells: number[]): number {
  const side = Math.sqrt(tokens.length);
  let least = Number.POSITIVE_INFINITY;
  for (let symmetry = 0; symmetry < 8; symmetry++) {
    let code = 0;
    for (const cell of cells) {
      const row = symmetry & 1 ? side - 1 - Math.floor(cell / side) : Math.floor(cell / side);
      const column = symmetry & 2 ? side - 1 - (cell % side) : cell % side;
      code += (tokens[cell] + 1) * FOURS[symmetry & 4 ? side * column + row : side * row + column];
    }
    least = Math.min(least, code);
  }
  return least;
}

/** Each weight is a sum of parameters. Windows share those of their common parts, so that rare windows learn too. */
export class Model {
  readonly weights = new Int16Array(layout.WEIGHT_COUNT);
  private readonly indexOf = new Map<string, number>();
  /** By parameter. Its pace is its share of the learning rate. */
  private readonly values: number[] = [];
  private readonly paces: number[] = [];
  private readonly gradients: Float64Array;
  private readonly meanSquares: Float64Array;
  /** By weight: its parameters. */
  private readonly parts: number[][] = Array.from(this.weights, () => []);

  constructor() {
    for (let window = 0; window < layout.WINDOWS; window++) this.shareWindow(window);
    for (let shape = 1; shape < layout.SHAPES; shape++) this.shareShape(shape);
    for (let place = 0; place < layout.ROWS * layout.COLUMNS; place++) {
      const [row, column] = [Math.floor(place / layout.COLUMNS), place % layout.COLUMNS];
      const outside = Math.max(0, layout.BELOW - row, row - layout.BELOW - layout.BAND_ROWS + 1);
      this.share(layout.PLACE + place, `row ${row}`, 1, outside);
      this.share(layout.PLACE + place, `column ${column}`, 1, 0.25 * Math.abs(column - layout.BEHIND));
      this.share(layout.PLACE + place, `place ${place}`, 0.5);
    }
    for (let near = 0; near < layout.REACH - layout.NEAR; near++) {
      const blacks = (near % 2 ** layout.BAND_ROWS).toString(2).replaceAll('0', '').length;
      this.share(layout.NEAR + near, `${blacks} in stage ${near >> layout.BAND_ROWS}`, 0.7);
      this.share(layout.NEAR + near, `near ${near}`, 0.5);
    }
    for (let reach = 0; reach < layout.REACHES; reach++) this.share(layout.REACH + reach, `reach ${reach}`, 1);
    this.share(layout.STRAY, 'stray', 0, 0.75);
    this.share(layout.STAGE, 'stage', 1, 2);
    this.gradients = new Float64Array(this.values.length);
    this.meanSquares = new Float64Array(this.values.length);
    this.learn(new Float32Array(layout.WEIGHT_COUNT), 0);
  }

  /** One RMSProp step against a gradient over the weights. */
  learn(gradient: Float32Array, rate: number): void {
    const { parts, weights, values, paces, gradients, meanSquares } = this;
    for (let i = 0; i < parts.length; i++) {
      if (gradient[i] !== 0) for (const parameter of parts[i]) gradients[parameter] += gradient[i];
    }
    for (let i = 0; i < values.length; i++) {
      meanSquares[i] = RMS_DECAY * meanSquares[i] + (1 - RMS_DECAY) * gradients[i] * gradients[i];
      values[i] -= (rate * paces[i] * gradients[i]) / (1 + Math.sqrt(meanSquares[i]));
    }
    gradients.fill(0);
    for (let i = 0; i < parts.length; i++) {
      let sum = 0;
      for (let part = 0; part < parts[i].length; part++) sum += values[parts[i][part]];
      weights[i] = Math.round(SCALE * sum);
    }
  }

  /** Parts without a black token weigh nothing, so that the search gains nothing by tidying finished areas. */
  private shareWindow(window: number): void {
    const tokens = WHOLE.map((cell) => Math.floor(window / 3 ** cell) % 3);
    const sharePattern = (cells: number[], pace: number, start = 0): void => {
      if (!cells.some((cell) => tokens[cell] === BLACK)) return;
      this.share(layout.PATTERN + window, `pattern ${classOf(tokens, cells)}`, pace, start);
    };
    sharePattern(CENTRE, 1, 2);
    for (const cells of CORNERS) sharePattern(cells, 0.15, startingCost(cells.map((cell) => tokens[cell])) / 4);
    for (const cells of HALVES) sharePattern(cells, 0.2);
    sharePattern(WHOLE, 0.4);
    for (const cells of [CENTRE, CROSS, WHOLE]) {
      this.share(layout.CURSOR + window, `cursor ${classOf(tokens, cells)}`, 0.7);
    }
    for (const [corner, cursor] of CURSOR_CELLS.entries()) {
      for (const cells of [...HALVES, WHOLE].filter((part) => part.includes(cursor))) {
        // The gap in the part tells the symmetries where the cursor is.
        const others = cells.filter((cell) => cell !== cursor);
        const name = `corner ${tokens[cursor]} ${classOf(tokens, others)}`;
        this.share(layout.CORNER + corner * layout.WINDOWS + window, name, 0.3);
      }
    }
  }

  private shareShape(shape: number): void {
    const tokens = SQUARE.map((cell) => (shape >> cell) & 1);
    const sharePart = (cells: number[], pace: number): void => {
      if (!cells.some((cell) => tokens[cell] === BLACK)) return;
      this.share(layout.SHAPE + shape, `shape ${classOf(tokens, cells)}`, pace);
    };
    for (const cells of MIDDLES) sharePart(cells, 0.1);
    for (const cells of THIRDS) sharePart(cells, 0.1);
    sharePart(SQUARE, 0.2);
  }

  private share(weight: number, name: string, pace: number, value = 0): void {
    const parameter = this.indexOf.get(name) ?? this.values.length;
    this.indexOf.set(name, parameter);
    this.values[parameter] ??= value;
    this.paces[parameter] ??= pace;
    this.parts[weight].push(parameter);
  }
}

/** A 2×2 block's share of the first guess: 3 for each black component, counted by the Euler number. */
function startingCost(block: number[]): number {
  const blacks = block.filter((token) => token === BLACK).length;
  const isDiagonal = blacks === 2 && (block[0] === BLACK) === (block[3] === BLACK);
  return 3 * (isDiagonal ? 0.5 : [0, 0.25, 0, -0.25, 0][blacks]);
}
