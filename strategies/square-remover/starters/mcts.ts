import { integer, SquareRemoverState, squareRemover, treeSearch } from 'stratbench';

/** Before each swap, tries short games from the board and makes the swap that began the best of them. */
export default treeSearch(squareRemover, {
  name: 'starter',
  params: { horizon: integer(1, 20, { default: 3, about: 'Swaps that it looks ahead' }) },
  start: (puzzle) => new SquareRemoverState(puzzle),
  // Rating every swap would take too long, so it tries those that score, or else those that prepare a square.
  moves(state) {
    const scoring = state.usefulMoves(1);
    const useful = scoring.length > 0 ? scoring : state.usefulMoves(2);
    return useful.length > 0 ? useful : state.moves();
  },
  movesLeft: (state) => 10_000 - state.movesMade,
  score: (state) => state.score,
  answer: (state) => state.answer(),
  isPartialValid: true,
});
