import { ChameleonState, chameleon, integer, treeSearch } from 'stratbench';

/** Plays the backward game. Before each carry, it tries short games and makes the carry that began the best of them. */
export default treeSearch(chameleon, {
  name: 'starter',
  params: { horizon: integer(1, 30, { default: 6, about: 'Carries that it looks ahead' }) },
  start: (picture) => new ChameleonState(picture),
  // Only merges, and the near ones first. When none is left, `answer` sweeps up the other tokens.
  moves(state) {
    const mergesWithin = (reach: number): number[] => state.moves(reach).filter((move) => state.isMerge(move));
    const near = mergesWithin(1);
    return near.length > 0 ? near : mergesWithin(state.n);
  },
  movesLeft: (state) => 2 * state.blacks,
  score: (state) => state.answer().length,
  answer: (state) => state.answer(),
  isPartialValid: true,
});
