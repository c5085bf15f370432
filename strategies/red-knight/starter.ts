import { defineStrategy, type KnightMove, RedKnightState, redKnight } from 'stratbench';

/** Takes the first move that brings the piece nearer, until it arrives. */
export default defineStrategy(redKnight, {
  name: 'starter',
  solve(query) {
    const state = new RedKnightState(query);
    const path: KnightMove[] = [];
    while (!state.isDone()) {
      const move = state.moves().find((candidate) => {
        const next = state.copy();
        next.apply(candidate);
        return next.evaluate() > state.evaluate();
      });
      if (move === undefined) return null;
      state.apply(move);
      path.push(move);
    }
    return path;
  },
});
