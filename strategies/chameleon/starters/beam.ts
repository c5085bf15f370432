import { beamSearch, ChameleonState, chameleon, integer } from 'stratbench';

/** Plays the backward game, and keeps the positions that the learned estimate likes best after each carry. */
export default beamSearch(chameleon, {
  name: 'starter',
  params: { reach: integer(1, 8, { default: 2, about: 'How far from the cursor it looks for a token to carry' }) },
  start: (picture) => new ChameleonState(picture, { learned: true }),
  moves: (state, { reach }) => state.moves(reach),
  movesLeft: (state) => state.blacks + state.estimate() / 2,
  isShortestBest: true,
  // A game that is not done when time is up is finished by a fixed rule.
  answer: (state) => state.answer(),
  isPartialValid: true,
});
