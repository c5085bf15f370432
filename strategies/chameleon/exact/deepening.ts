import { BLACK, type Field, neighbourTable, OFF_FIELD, WHITE } from '../../../problems/chameleon/rules.ts';
import { Random } from '../../../problems/random.ts';
import { distance, type Plan } from '../plan.ts';
import { EMPTY, Rewind } from '../rewind.ts';
import type { Slice } from '../slice.ts';

/** The actions that a black token needs to cross a cell, by its token: a white one must first be carried off. */
const TOLL = Uint8Array.of(2, 0, 1);
const CELLS_PER_CLOCK = 2 ** 13;
const WORK_PER_CELL = 0.00003;
/** Slots for refuted positions: this many for each millisecond of the slice, within these powers of two. */
const SLOTS_PER_MS = 2000;
const SLOT_BITS = [12, 23];
/** A slot holds two words of the position's hash besides the one that chose the slot, and the actions refuted. */
const SLOT = 3;
const HASH_WORDS = 3;
const CURSOR = EMPTY;

/** Depth-first search of the backward game within a limit on the actions (IDA*). */
export class Deepening {
  /** Set once the slice has ended; from then on no failure proves anything. */
  timedOut = false;
  private readonly game: Rewind;
  private readonly neighbours: Int32Array;
  private readonly slice: Slice;
  /** Zobrist keys, at `HASH_WORDS * (3 * cell + token)`. */
  private readonly keys: Int32Array;
  private readonly hash = new Int32Array(HASH_WORDS);
  private readonly refuted: Int32Array;
  private readonly tolls: Int32Array;
  private readonly queue: Int32Array;
  private cellsSinceClock = 0;

  constructor(picture: Field, slice: Slice) {
    const cells = picture.cells.length;
    const random = new Random('chameleon keys');
    const bits = Math.min(SLOT_BITS[1], Math.max(SLOT_BITS[0], Math.floor(Math.log2(SLOTS_PER_MS * slice.leftMs()))));
    this.game = new Rewind(picture);
    this.neighbours = neighbourTable(picture.n);
    this.slice = slice;
    this.keys = new Int32Array(HASH_WORDS * 3 * cells).map(() => random.uint32());
    this.refuted = new Int32Array(SLOT * 2 ** bits);
    this.tolls = new Int32Array(cells);
    this.queue = new Int32Array(2 ** Math.ceil(Math.log2(8 * cells)));
  }

  /** A plan of at most `limit` actions, if there is one and the slice lasts. */
  search(limit: number): Plan | undefined {
    const { game } = this;
    if (game.isWon()) return [];
    for (let cursor = game.tokens.length - 1; cursor >= 0 && !this.timedOut; cursor--) {
      if (this.wins(cursor, limit)) return game.plan();
    }
    return undefined;
  }

  private wins(cursor: number, allowed: number): boolean {
    const { game, hash, refuted, keys } = this;
    // The game ends on the top left, so the actions left have the parity of the way there.
    const home = distance(game.n, cursor, 0);
    const left = allowed - ((allowed - home) & 1);
    if (left < home || left < game.counts[BLACK] - Number(game.tokens[0] === BLACK)) return false;
    if (game.isWon()) return true;
    const key = HASH_WORDS * (3 * cursor + CURSOR);
    const slot = SLOT * ((hash[0] ^ keys[key]) & (refuted.length / SLOT - 1));
    const first = hash[1] ^ keys[key + 1];
    const second = hash[2] ^ keys[key + 2];
    if (refuted[slot] === first && refuted[slot + 1] === second && refuted[slot + 2] >= left) return false;
    if (this.isOutOfTime() || this.leastActions(cursor) > left) return false;
    for (let side = 4 * cursor; side < 4 * cursor + 4; side++) {
      const to = this.neighbours[side];
      if (to !== OFF_FIELD && this.winsThrough(cursor, to, left - 1)) return true;
    }
    refuted[slot] = first;
    refuted[slot + 1] = second;
    refuted[slot + 2] = left;
    return false;
  }

  private winsThrough(cursor: number, to: number, left: number): boolean {
    const { game } = this;
    const token = game.tokens[cursor];
    const merges = token === game.tokens[to];
    if (token === EMPTY || !game.fits(cursor, to)) return this.wins(to, left);
    game.carry(cursor, to);
    this.toggle(cursor, token);
    if (!merges) this.toggle(to, token);
    if (this.wins(to, left)) return true;
    game.undoTo(game.carries - 1);
    this.toggle(cursor, token);
    if (merges) return false; // The walk would leave the same position with one token more.
    this.toggle(to, token);
    return this.wins(to, left);
  }

  private toggle(cell: number, token: number): void {
    for (let word = 0; word < HASH_WORDS; word++) this.hash[word] ^= this.keys[HASH_WORDS * (3 * cell + token) + word];
  }

  private isOutOfTime(): boolean {
    this.cellsSinceClock += this.tolls.length;
    if (this.cellsSinceClock >= CELLS_PER_CLOCK) {
      this.timedOut ||= this.slice.expired(WORK_PER_CELL * this.cellsSinceClock);
      this.cellsSinceClock = this.timedOut ? CELLS_PER_CLOCK : 0;
    }
    return this.timedOut;
  }

  /**
   * Every black token is carried off its cell. Besides, the cursor must reach the nearest, and the one with the dearest
   * way to the top left must pay its tolls.
   */
  private leastActions(cursor: number): number {
    const { n, tokens } = this.game;
    const tolls = this.tollsFromHome();
    let blacks = 0;
    let dearest = tolls[0];
    let nearest = distance(n, cursor, 0) + 2 * n;
    for (let cell = 1; cell < tokens.length; cell++) {
      if (tokens[cell] !== BLACK) continue;
      blacks++;
      dearest = Math.max(dearest, tolls[cell]);
      nearest = Math.min(nearest, distance(n, cursor, cell));
    }
    return blacks === 0 ? dearest : blacks + Math.max(dearest, nearest);
  }

  /** Shortest paths by a queue of the cells whose toll has fallen. */
  private tollsFromHome(): Int32Array {
    const { tolls, queue, neighbours } = this;
    const { tokens } = this.game;
    const mask = queue.length - 1;
    tolls.fill(2 * tolls.length);
    tolls[0] = Number(tokens[0] === WHITE);
    queue[0] = 0;
    for (let head = 0, tail = 1; head !== tail; ) {
      const cell = queue[head++ & mask];
      for (let side = 4 * cell; side < 4 * cell + 4; side++) {
        const next = neighbours[side];
        if (next === OFF_FIELD || tolls[next] <= tolls[cell] + TOLL[tokens[next]]) continue;
        tolls[next] = tolls[cell] + TOLL[tokens[next]];
        queue[(tokens[next] === BLACK ? --head : tail++) & mask] = next;
      }
    }
    return tolls;
  }
}
