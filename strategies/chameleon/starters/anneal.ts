import { annealing, ChameleonState, chameleon, type Picture } from 'stratbench';

/** Plays the backward game: always the merge that is cheapest once its cell's `delay` is added. */
function play(picture: Picture, delays: number[]): { delays: number[]; actions: string } {
  const state = new ChameleonState(picture);
  const price = (move: number): number => state.cost(move) + delays[move >> 2] - move / (8 * delays.length);
  for (let reach = 1; !state.isDone() && reach < 2 * picture.n; ) {
    const merges = state.moves(reach).filter((move) => state.isMerge(move));
    if (merges.length > 0) state.apply(merges.reduce((best, move) => (price(move) < price(best) ? move : best)));
    reach = merges.length > 0 ? 1 : 2 * reach;
  }
  return { delays, actions: state.answer() };
}

/** Anneals the delays, which steer the order of the merges. */
export default annealing(chameleon, {
  name: 'starter',
  stepsPerUnit: 2,
  start(picture) {
    let now = play(picture, Array(picture.cells.length).fill(0));
    let next = now;
    return {
      cost: () => now.actions.length,
      propose(random) {
        next = play(picture, now.delays.with(random.below(now.delays.length), 3 * random.real() - 1.5));
        return next.actions.length - now.actions.length;
      },
      accept() {
        now = next;
      },
      answer: () => now.actions,
    };
  },
});
