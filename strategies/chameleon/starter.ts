import { ChameleonState, chameleon, defineStrategy, integer } from 'stratbench';

/** Plays the backward game: merges equal neighbours near the cursor, and lets `answer` sweep up the tokens left. */
export default defineStrategy(chameleon, {
  name: 'starter',
  params: { reach: integer(1, 10, { default: 2, about: 'How far from the cursor it looks for a merge' }) },
  solve(picture, { params, deadline }) {
    const state = new ChameleonState(picture);
    while (!state.isDone() && deadline.progress() < 0.5) {
      const merges = state.moves(params.reach).filter((move) => state.tokens[state.target(move)] !== 2);
      if (merges.length === 0) break;
      // The cheapest merge; among equals the last, which is farthest from the top left.
      state.apply(merges.reduce((best, move) => (state.cost(move) <= state.cost(best) ? move : best)));
    }
    return state.answer();
  },
});
