import { ChameleonState, chameleon, defineStrategy, integer } from 'stratbench';

/** Plays the backward game: merges equal neighbours near the cursor, and lets `answer` sweep up the tokens left. */
export default defineStrategy(chameleon, {
  name: 'starter',
  params: { reach: integer(1, 100, { default: 8, about: 'How far from the cursor it looks for a merge' }) },
  solve(picture, { params, deadline }) {
    const state = new ChameleonState(picture);
    const mergesWithin = (reach: number): number[] => state.moves(reach).filter((move) => state.isMerge(move));
    while (!state.isDone() && deadline.progress() < 0.5) {
      const near = mergesWithin(1);
      const merges = near.length > 0 ? near : mergesWithin(params.reach);
      if (merges.length === 0) break;
      // The cheapest merge; among equals the last, which is farthest from the top left.
      state.apply(merges.reduce((best, move) => (state.cost(move) <= state.cost(best) ? move : best)));
    }
    return state.answer();
  },
});
