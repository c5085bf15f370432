import { defineStrategy, real, SquareRemoverState, squareRemover } from 'stratbench';

/** At each turn, rates the swaps that score now or next turn, and takes the best. */
export default defineStrategy(squareRemover, {
  name: 'starter',
  params: {
    noise: real(0, 2, { default: 0.5, about: 'Most that chance adds to a rating, in squares' }),
    centerBonus: real(-1, 1, { default: 0, about: 'Worth of a swap in the middle over one in a corner, in squares' }),
  },
  solve(puzzle, { params, random, deadline }) {
    const state = new SquareRemoverState(puzzle);
    const middle = (puzzle.n - 1) / 2;

    function rate(move: number): number {
      const { row, column } = state.describe(move);
      const centrality = 1 - (Math.abs(row - middle) + Math.abs(column - middle)) / (2 * middle);
      return state.evaluateAfter(move) + params.centerBonus * centrality + params.noise * random.real();
    }

    let hasScored = true;
    // Under --work a unit is about a millisecond, and a turn takes a hundredth of that.
    while (!state.isDone() && !deadline.expired(0.01)) {
      // A swap that only prepares a square is followed by one that scores, or it could be undone for ever.
      const useful = state.usefulMoves(hasScored ? 2 : 1);
      let best = { move: 0, rating: Number.NEGATIVE_INFINITY };
      for (const move of useful.length > 0 ? useful : state.moves()) {
        const rating = rate(move);
        if (rating > best.rating) best = { move, rating };
      }
      const before = state.score;
      state.apply(best.move);
      hasScored = state.score > before;
    }
    return state.answer();
  },
});
