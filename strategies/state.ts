/** A position of a problem, for a search to walk through, so that nobody writes the rules again. */
export interface State<Move> {
  /** The moves that can be made now. */
  moves(): ArrayLike<Move> & Iterable<Move>;
  apply(move: Move): void;
  /** A state that shares nothing which `apply` changes. */
  copy(): State<Move>;
  /** How good the position looks; higher is better. */
  evaluate(): number;
  /** Whether the moves made so far are a whole answer. */
  isDone(): boolean;
  /** What `evaluate` would give after a move. With it, a beam copies only the states that it keeps. */
  evaluateAfter?(move: Move): number;
  /** Equal for states with the same future, of which a beam keeps only the best. */
  hash?(): number;
}
