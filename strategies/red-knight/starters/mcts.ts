import { RedKnightState, redKnight, treeSearch } from 'stratbench';

/** The state knows the fewest moves left, so the first greedy path is the right one, and nothing replaces it. */
export default treeSearch(redKnight, {
  name: 'starter',
  start: (query) => new RedKnightState(query),
  moves(state) {
    const nearer = state.moves().filter((move) => state.evaluateAfter(move) > state.evaluate());
    // Of several shortest paths, only the one that comes first is right.
    return nearer.slice(0, 1);
  },
  score: () => 1,
  answer: (state, moves) => (state.isDone() ? moves : null),
  // A goal that can't be reached leaves no move at all.
  isPartialValid: true,
});
