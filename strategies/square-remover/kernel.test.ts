import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { caseOf, gameAfter, playOn, puzzles, randomPieces } from './boards.fixture.ts';
import { BOARD_BYTES, FIELDS, Kernel } from './kernel.ts';
import { describeSwap, ROW_STEP } from './swaps.ts';
import { loadWeights } from './weights.ts';

const PIECES = randomPieces();
const PLACES = new Kernel({ n: 8, colors: 4 }, { pieces: PIECES }).sources;
const MOVE_COST = 300;
const READY_MARGIN = 256;
const ALL_DOUBLES = -1e6;
const RUNS = { seed: 1, numRuns: 40 };

function start(puzzle, pieces = PIECES) {
  const kernel = new Kernel(puzzle, { pieces }, 2);
  kernel.deal(kernel.board(0), puzzle);
  return { kernel, run: kernel.run, board: kernel.board(0) };
}

function tilesOf({ run }, board, n) {
  return Uint8Array.from({ length: n * n }, (_, at) => run.colorAt(board, Math.floor(at / n) * ROW_STEP + (at % n)));
}

function layerOf({ run }) {
  const count = (run.layerEnd.value - run.layer.value) / BOARD_BYTES;
  return Array.from({ length: count }, (_, index) => run.layer.value + index * BOARD_BYTES);
}

/** A board's worth, piece by piece: every 3×3 block, and every strip that starts at an even cell of its long side. */
function recount(tiles, { n, colors }, pieces = PIECES) {
  const wall = (first, length) => (first === 0 ? 0 : first + length === n ? 2 : 1);
  let [worth, first] = [0, 0];
  for (const [height, width] of [
    [3, 3],
    [3, 4],
    [4, 3],
  ]) {
    const masks = 2 ** (height * width);
    for (let top = 0; top + height <= n; top += height - 2) {
      for (let left = 0; left + width <= n; left += width - 2) {
        const byColor = new Array(colors).fill(0);
        for (let bit = 0; bit < height * width; bit++) {
          byColor[tiles[(top + Math.floor(bit / width)) * n + left + (bit % width)]] |= 1 << bit;
        }
        const table = first + (wall(top, height) * 3 + wall(left, width)) * masks;
        for (const mask of byColor) worth += pieces[PLACES[table + mask]];
      }
    }
    first += 9 * masks;
  }
  return worth;
}

/** How many squares a first swap completes at once. */
function squaresAfter(puzzle, swap) {
  const { n } = puzzle;
  const game = gameAfter(puzzle);
  game.swap(describeSwap(swap));
  const isSquare = (color, at) => at % n < n - 1 && [1, n, n + 1].every((step) => game.tiles[at + step] === color);
  return game.tiles.filter(isSquare).length;
}

function contactsOf(game, square) {
  const { n } = game.puzzle;
  const [top, left] = [Math.floor(square / ROW_STEP), square % ROW_STEP];
  const isInside = (row, column) => [0, 1].includes(row - top) && [0, 1].includes(column - left);
  const touching = game.upcoming(4).flatMap((color, tile) =>
    [...game.tiles].filter((other, at) => {
      const [row, column] = [Math.floor(at / n), at % n];
      const distance = Math.max(Math.abs(row - top - (tile >> 1)), Math.abs(column - left - (tile & 1)));
      return other === color && distance === 1 && !isInside(row, column);
    }),
  );
  return touching.length;
}

describe('a board', () => {
  it('follows the judge, and its worth a full recount', () => {
    const property = fc.property(puzzles, fc.array(fc.nat(), { minLength: 60, maxLength: 60 }), (puzzle, picks) => {
      const { kernel, run, board } = start(puzzle);
      const game = gameAfter(puzzle);
      for (const pick of picks) {
        const useful = pick % 3 === 0 ? 0 : run.listSwaps(board, pick % 3);
        const swaps = kernel.listed(useful || run.listAllSwaps());
        const swap = swaps[(pick >> 2) % swaps.length];
        const foreseen = run.tryOut(board, swap, 0);
        expect(run.play(board, swap)).toBe(playOn(game, swap));
        expect([foreseen, kernel.read(board, FIELDS.worth)]).toEqual(new Array(2).fill(recount(game.tiles, puzzle)));
      }
      expect(tilesOf(kernel, board, puzzle.n)).toEqual(game.tiles);
      expect(kernel.read(board, FIELDS.score)).toBe(game.score);
    });
    fc.assert(property, RUNS);
  });

  it('is worth about the sum of its pieces under the shipped weights, which the tables round', () => {
    const property = fc.property(puzzles, (puzzle) => {
      const { pieces } = loadWeights(puzzle);
      const { kernel, board } = start(puzzle, pieces);
      const error = kernel.read(board, FIELDS.worth) - recount(gameAfter(puzzle).tiles, puzzle, pieces);
      // Each lookup is off by two units at most.
      expect(Math.abs(error)).toBeLessThanOrEqual(2 * puzzle.colors * Math.floor((puzzle.n - 1) / 2) ** 2);
    });
    fc.assert(property, { ...RUNS, numRuns: 10 });
  });

  it('lists exactly the swaps that score, and beyond them only swaps that lead to a score', () => {
    const property = fc.property(puzzles, (puzzle) => {
      const { kernel, run, board } = start(puzzle);
      const game = gameAfter(puzzle);
      const all = kernel.listed(run.listAllSwaps());
      const scoring = kernel.listed(run.listSwaps(board, 1)).sort();
      expect(all).toHaveLength(2 * puzzle.n * (puzzle.n - 1));
      expect(scoring).toEqual(all.filter((swap) => playOn(game.copy(), swap) > 0));
      for (const swap of kernel.listed(run.listSwaps(board, 2))) {
        kernel.copy(kernel.board(1), board);
        expect(all).toContain(swap);
        expect(run.play(kernel.board(1), swap) + run.listSwaps(kernel.board(1), 1)).toBeGreaterThan(0);
      }
    });
    fc.assert(property, RUNS);
  });

  it('counts contacts as the rule says', () => {
    const property = fc.property(puzzles, fc.integer({ min: 1, max: 8 }), (puzzle, least) => {
      const { run, board } = start(puzzle);
      const game = gameAfter(puzzle);
      // This reads the refill.
      run.listSteps(board, MOVE_COST);
      const chosen = (contacts) => {
        run.chooseSquares(board, contacts, contacts);
        const cells = Array.from({ length: ROW_STEP ** 2 }, (_, cell) => cell);
        return cells.filter((cell) => (run.chosenWord(cell & ~63) >> BigInt(cell & 63)) & 1n);
      };
      expect(chosen(least)).toEqual(chosen(0).filter((square) => contactsOf(game, square) >= least));
    });
    fc.assert(property, RUNS);
  });

  it('lists nothing only where no two swaps score', () => {
    const found = { true: 0, false: 0 };
    for (let seed = 1; seed <= 10; seed++) {
      const { kernel, run, board } = start(caseOf(8 + (seed % 3), 6, seed));
      const all = kernel.listed(run.listAllSwaps());
      for (let move = 0; move < 150; move++) {
        const canScore = all.some((swap) => {
          kernel.copy(kernel.board(1), board);
          return run.play(kernel.board(1), swap) + run.listSwaps(kernel.board(1), 1) > 0;
        });
        expect(run.listSwaps(board, 2) > 0).toBe(canScore);
        found[canScore]++;
        run.play(board, run.bestSwap(board, 1, MOVE_COST, 10_000));
      }
    }
    expect(Math.min(found.true, found.false)).toBeGreaterThan(10);
  });

  it('is worth the same to the shipped weights when it is turned over', () => {
    const puzzle = caseOf(10, 5);
    const tiles = gameAfter(puzzle).tiles;
    const worths = [(row, column) => row * 10 + column, (row, column) => (9 - column) * 10 + row].map((place) => {
      const rows = puzzle.board.map((text, row) => [...text].map((_, column) => tiles[place(row, column)]).join(''));
      const { kernel, board } = start({ ...puzzle, board: rows }, loadWeights(puzzle).pieces);
      return kernel.read(board, FIELDS.worth);
    });
    expect(worths[1]).toBe(worths[0]);
  });
});

describe('the beam', () => {
  it('keeps every board true to its history and to a full recount', () => {
    const property = fc.property(puzzles, fc.integer({ min: 1, max: 40 }), (puzzle, width) => {
      const { kernel, run, board } = start(puzzle);
      run.startBeam(board, MOVE_COST, READY_MARGIN, 100, 0);
      for (let layer = 0; layer < 300; layer++) run.advance(width);
      expect(layerOf(kernel).length).toBeLessThanOrEqual(width);
      for (const each of layerOf(kernel)) {
        expect(kernel.read(each, FIELDS.worth)).toBe(recount(tilesOf(kernel, each, puzzle.n), puzzle));
        const swaps = new Int32Array(kernel.bytes.buffer, run.ANSWER.value, run.writeAnswer(each));
        run.settle(each);
        expect(tilesOf(kernel, each, puzzle.n)).toEqual(gameAfter(puzzle, swaps).tiles);
      }
    });
    fc.assert(property, RUNS);
  });

  it('previews a swap that completes one square at its exact value', () => {
    let checked = 0;
    const property = fc.property(puzzles, (puzzle) => {
      const { kernel, run, board } = start(puzzle);
      fc.pre(run.listSwaps(board, 1) > 0);
      // At this cost every single lies far above every double.
      run.startBeam(board, 10_000, READY_MARGIN, ALL_DOUBLES, 0);
      run.advance(1000);
      for (const child of layerOf(kernel)) {
        const [value, worth] = [kernel.read(child, FIELDS.value), kernel.read(child, FIELDS.worth)];
        const wasSingle = kernel.read(child, FIELDS.moves) === 1 && value > worth - 15_000;
        if (!wasSingle) continue;
        run.writeAnswer(child);
        if (squaresAfter(puzzle, kernel.words[run.ANSWER.value / 4]) > 1) continue;
        expect(value).toBe(worth - 10_000);
        checked++;
      }
    });
    fc.assert(property, RUNS);
    expect(checked).toBeGreaterThan(100);
  });

  it('stays true through a whole game on the largest board, where plans misfit at the last row', () => {
    const puzzle = caseOf(16, 6);
    const { kernel, run, board } = start(puzzle, loadWeights(puzzle).pieces);
    run.startBeam(board, MOVE_COST, READY_MARGIN, 0, 0);
    while (run.advance(50) > 0);
    expect(gameAfter(puzzle, kernel.bestLine()).score).toBe(kernel.read(run.bestBoard(), FIELDS.score));
  });

  it('finishes a game on weights that overflow', () => {
    const puzzle = caseOf(9, 6);
    const { kernel, run, board } = start(puzzle, randomPieces(8191));
    run.startBeam(board, MOVE_COST, READY_MARGIN, 100, 0.1);
    while (run.advance(8) > 0);
    expect(kernel.bestLine()).toHaveLength(10_000);
    expect(gameAfter(puzzle, kernel.bestLine()).score).toBe(kernel.read(run.bestBoard(), FIELDS.score));
  });
});

it('the gradient accounts for the difference in worth between two boards', () => {
  const property = fc.property(puzzles, (puzzle) => {
    const { kernel, run, board } = start(puzzle);
    const other = kernel.board(1);
    kernel.copy(other, board);
    for (let move = 0; move < 5; move++) run.play(other, run.bestSwap(other, 1, MOVE_COST, 0));
    run.addDifference(board, other, 1);
    run.collectGradient();
    const gradient = new Float32Array(kernel.bytes.buffer, run.WEIGHT_GRADIENT.value, PLACES.length);
    const explained = gradient.reduce((sum, slope, index) => sum + slope * PIECES[PLACES[index]], 0);
    expect(explained).toBe(kernel.read(board, FIELDS.worth) - kernel.read(other, FIELDS.worth));
  });
  fc.assert(property, { ...RUNS, numRuns: 15 });
});
