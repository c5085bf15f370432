import { annealing, SquareRemoverState, squareRemover } from 'stratbench';

const ENDING = 40;

/** Makes the best useful swap, or with a `rank` above 0 a lesser one. */
function play(state: SquareRemoverState, rank = 0): SquareRemoverState {
  const useful = [state.usefulMoves(1), state.usefulMoves(2)].find(({ length }) => length > 0) ?? state.moves();
  const rated = Array.from(useful, (move) => [state.evaluateAfter(move), move]).sort(([one], [other]) => other - one);
  state.apply(rated[rank % rated.length][1]);
  return state;
}

/** A swap changes all that follows it, so this plays greedily and anneals only the choices of the last swaps. */
export default annealing(squareRemover, {
  name: 'starter',
  stepsPerUnit: 5,
  start(puzzle) {
    const opening = new SquareRemoverState(puzzle);
    while (opening.movesMade < 10_000 - ENDING) play(opening);
    const finish = (ranks: number[]) => ({ ranks, end: ranks.reduce(play, opening.copy()) });
    let now = finish(Array(ENDING).fill(0));
    let next = now;
    return {
      cost: () => -now.end.score,
      propose(random) {
        next = finish(now.ranks.with(random.below(ENDING), random.below(3)));
        return now.end.score - next.end.score;
      },
      accept() {
        now = next;
      },
      answer: () => now.end.answer(),
    };
  },
});
