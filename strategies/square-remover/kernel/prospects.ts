// Chooses the squares of a board that are worth a preview, eight rows at a time. A square is the bit of its top left
// cell. It is ready if one swap completes it, and near if two might: it has three equal tiles, or two and a neighbour
// of that colour beside each other cell.
//
//   a b      `aLikeB` holds the squares where the neighbour above a, which touches b by a corner, has b's colour.
//   c d      The neighbour to its left lies two cells from b, so it takes a far mark.
import { Board, PLANE_BYTES, size, SQUARE_CELLS } from './board';
import { countContacts, withContacts } from './contacts';
import { VECTOR_BYTES } from './layout';
import { EAST, FAR_EAST, FAR_SOUTH, markAt, markBoard, SOUTH, SOUTHEAST, SOUTHWEST } from './marks';

/** So few near squares have this many contacts that asking for them chooses none. */
export const RARE_CONTACTS = 9;
export const WORD_CELLS = 64;

/** The squares chosen last, as a plane. */
const CHOSEN = memory.data(PLANE_BYTES, 16);

/** The squares with an equal pair along one side, where both other cells have a neighbour of its colour. */
@inline
function suppliedSide(pair: v128, first: v128, firstFar: v128, second: v128, secondFar: v128): v128 {
  return v128.and(pair, v128.and(v128.or(first, firstFar), v128.or(second, secondFar)));
}

@inline
function chooseInHalf(half: i32, readyContacts: i32, nearContacts: i32, withNear: bool): void {
  countContacts(half);
  const ab = markAt(EAST, half, 0, 0);
  const cd = markAt(EAST, half, 1, 0);
  const ad = markAt(SOUTHEAST, half, 0, 0);
  const bc = markAt(SOUTHWEST, half, 0, 1);
  const aLikeB = markAt(SOUTHEAST, half, -1, 0);
  const aLikeC = markAt(SOUTHEAST, half, 0, -1);
  const bLikeA = markAt(SOUTHWEST, half, -1, 1);
  const bLikeD = markAt(SOUTHWEST, half, 0, 2);
  const cLikeA = markAt(SOUTHWEST, half, 0, 0);
  const cLikeD = markAt(SOUTHWEST, half, 1, 1);
  const dLikeB = markAt(SOUTHEAST, half, 0, 1);
  const dLikeC = markAt(SOUTHEAST, half, 1, 0);
  // The cells that could join an equal diagonal.
  const a = v128.and(bc, v128.or(aLikeB, aLikeC));
  const b = v128.and(ad, v128.or(bLikeA, bLikeD));
  const c = v128.and(ad, v128.or(cLikeA, cLikeD));
  const d = v128.and(bc, v128.or(dLikeB, dLikeC));
  const ready = v128.or(v128.and(cd, v128.or(a, b)), v128.and(ab, v128.or(c, d)));
  let chosen = v128.and(ready, withContacts(readyContacts));
  if (withNear) {
    const three = v128.and(v128.or(ab, cd), v128.or(ad, bc));
    const diagonal = v128.or(v128.and(a, d), v128.and(b, c));
    const top = suppliedSide(ab, cLikeA, markAt(FAR_SOUTH, half, 0, 0), dLikeB, markAt(FAR_SOUTH, half, 0, 1));
    const bottom = suppliedSide(cd, aLikeC, markAt(FAR_SOUTH, half, -1, 0), bLikeD, markAt(FAR_SOUTH, half, -1, 1));
    const ac = markAt(SOUTH, half, 0, 0);
    const left = suppliedSide(ac, bLikeA, markAt(FAR_EAST, half, 0, 0), dLikeC, markAt(FAR_EAST, half, 1, 0));
    const bd = markAt(SOUTH, half, 0, 1);
    const right = suppliedSide(bd, aLikeB, markAt(FAR_EAST, half, 0, -1), cLikeD, markAt(FAR_EAST, half, 1, -1));
    const near = v128.or(v128.or(three, diagonal), v128.or(v128.or(top, bottom), v128.or(left, right)));
    chosen = v128.or(chosen, v128.and(near, withContacts(nearContacts)));
  }
  v128.store(CHOSEN + half, v128.and(chosen, v128.load(SQUARE_CELLS + half)));
}

@inline
function choose(board: Board, readyContacts: i32, nearContacts: i32, withNear: bool): void {
  markBoard(board, withNear);
  chooseInHalf(0, readyContacts, nearContacts, withNear);
  if (size > 9) chooseInHalf(VECTOR_BYTES, readyContacts, nearContacts, withNear);
}

/** Chooses a settled board's ready squares with at least `readyContacts`, and its near ones with `nearContacts`. */
export function chooseSquares(board: Board, readyContacts: i32, nearContacts: i32): void {
  if (nearContacts < RARE_CONTACTS) choose(board, readyContacts, nearContacts, true);
  else choose(board, readyContacts, nearContacts, false);
}

/** The chosen squares from `cell` on, which is a multiple of `WORD_CELLS`. */
@inline
export function chosenWord(cell: i32): u64 {
  return load<u64>(cell >> 3, CHOSEN);
}
