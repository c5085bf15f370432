/** A position of a problem that users' strategies search over, so that nobody writes the rules again. */
export interface State<Move> {
  /** The moves that can be made now. */
  moves(): ArrayLike<Move> & Iterable<Move>;
  apply(move: Move): void;
  copy(): State<Move>;
  /** How good the position looks; higher is better. */
  evaluate(): number;
  /** Whether the moves made so far are a whole answer. */
  isDone(): boolean;
}
