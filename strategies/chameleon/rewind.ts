import { BLACK, type Field, WHITE } from '../../problems/chameleon/rules.ts';
import { distance, type Plan } from './plan.ts';

/** A cell whose colour no longer matters, since a later action paints over it. */
export const EMPTY = 2;
const ENTRY = 3;

/**
 * The backward game. Each cell of the picture starts with a token of its colour. A carry undoes a painting action: it
 * moves a token to a neighbour that is empty or has its colour, where the two merge. The game is won when the tokens
 * agree with the starting field. The cursor starts at the first carry, and walks straight to each next one.
 */
export class Rewind {
  readonly n: number;
  readonly tokens: Uint8Array;
  /** The actions so far, walks included. */
  actions = 0;
  /** The tokens on the field, by colour. */
  readonly counts = new Int32Array(2);
  /** Three numbers a carry: from, to, and whether it merged. */
  private readonly history: number[] = [];

  constructor({ n, cells }: Field) {
    this.n = n;
    this.tokens = cells.slice();
    for (const token of cells) if (token !== EMPTY) this.counts[token]++;
  }

  /** The number of carries so far. */
  get carries(): number {
    return this.history.length / ENTRY;
  }

  /** The steps from the cursor to a cell. */
  walkTo(cell: number): number {
    const { history } = this;
    return history.length === 0 ? 0 : distance(this.n, history[history.length - 2], cell);
  }

  /** Whether the token of `from` may be put on `to`. */
  fits(from: number, to: number): boolean {
    return this.tokens[to] === EMPTY || this.tokens[to] === this.tokens[from];
  }

  carry(from: number, to: number): void {
    const { tokens } = this;
    const merged = tokens[to] === EMPTY ? 0 : 1;
    this.actions += this.walkTo(from) + 1;
    this.counts[tokens[from]] -= merged;
    this.history.push(from, to, merged);
    tokens[to] = tokens[from];
    tokens[from] = EMPTY;
  }

  /** Takes carries back until `carries` are left. */
  undoTo(carries: number): void {
    const { tokens, history } = this;
    while (history.length > carries * ENTRY) {
      const merged = history.pop() as number;
      const to = history.pop() as number;
      const from = history.pop() as number;
      tokens[from] = tokens[to];
      if (!merged) tokens[to] = EMPTY;
      this.counts[tokens[from]] += merged;
      this.actions -= this.walkTo(from) + 1;
    }
  }

  isWon(): boolean {
    return this.tokens[0] !== WHITE && this.counts[BLACK] === Number(this.tokens[0] === BLACK);
  }

  /** The carries as painting actions, in forward order. */
  plan(): Plan {
    const { history } = this;
    return Array.from({ length: this.carries }, (_, i) => {
      const entry = history.length - ENTRY * (i + 1);
      return { cell: history[entry], source: history[entry + 1] };
    });
  }
}
