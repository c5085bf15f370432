import { beamSearch, SquareRemoverState, squareRemover } from 'stratbench';

/** Keeps the best boards after each swap. */
export default beamSearch(squareRemover, {
  name: 'starter',
  start: (puzzle) => new SquareRemoverState(puzzle),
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
