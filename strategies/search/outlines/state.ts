import { beamSearch, type State } from 'stratbench';
import { problem } from './problem.ts';

/** An answer in the making. As it stands it takes ten bits: put your problem's rules in their place. */
class Position implements State<number> {
  made = 0;
  gain = 0;

  moves(): number[] {
    return [0, 1];
  }
  apply(move: number): void {
    this.made++;
    this.gain += move;
  }
  /** Copy arrays too, with `slice()`. Running with `:check=true` finds one that is shared. */
  copy(): Position {
    return Object.assign(new Position(), this);
  }
  /** Higher is better. A beam is faster with `evaluateAfter(move)` too, and wider with `hash()`. */
  evaluate(): number {
    return this.gain;
  }
  isDone(): boolean {
    return this.made === 10;
  }
}

export default beamSearch(problem, {
  name: 'starter',
  start: (_puzzle) => new Position(),
  answer: (_state, moves) => moves,
});
