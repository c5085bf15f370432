import { beamSearch, ChameleonState, chameleon } from 'stratbench';

/** Plays the backward game, and keeps the best positions after each carry. */
export default beamSearch(chameleon, {
  name: 'starter',
  start: (picture) => new ChameleonState(picture),
  moves: (state) => state.moves().filter((move) => state.isMerge(move)),
  movesLeft: (state) => state.blacks,
  score: (state) => state.answer().length,
  answer: (state) => state.answer(),
  isPartialValid: true,
});
