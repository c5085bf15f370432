import { beamSearch, integer, SquareRemoverStepState, squareRemover } from 'stratbench';

/**
 * Keeps the best boards after each square removed. They have all used the same tiles of the tape, so luck cannot pass
 * for merit.
 */
export default beamSearch(squareRemover, {
  name: 'starter',
  // Few boards are duplicates, so spare candidates only cost time.
  params: { spare: integer(1, 16, { default: 1, about: 'Candidates held for each board kept' }) },
  start: (puzzle) => new SquareRemoverStepState(puzzle),
  movesLeft: (state) => state.stepsLeft(),
  score: (state) => state.score,
  answer: (state) => state.answer(),
  isPartialValid: true,
});
