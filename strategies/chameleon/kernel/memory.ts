// The kernel's memory is a row of blocks at constant addresses; a page costs nothing until it is touched.
//
//   0        the compiler's own data
//   1-12     annealing                   (anneal/)
//   13-14    EXCHANGE
//   15-34    the band search             (bands/)
//   35-      its tree, which grows       (bands/tree.ts), or else the 5×5 table (table.ts)

export const BLOCK = 1 << 18;
export const FIXED_BLOCKS = 35;

/** Cells lie in rows of 128 with a margin all round, so that looking a few cells away needs no bounds check. */
export const ROW = 128;
export const ROW_BITS = 7;
export const MARGIN = 4;
export const ORIGIN = MARGIN * ROW + MARGIN;
export const CELLS = ROW * (100 + 2 * MARGIN);

/** An array of numbers at a constant address. */
@unmanaged
export class Numbers<Stored> {
  @inline @operator('[]') get(index: i32): i32 {
    return <i32>load<Stored>(changetype<usize>(this) + (<usize>index << alignof<Stored>()));
  }

  @inline @operator('[]=') set(index: i32, value: i32): void {
    store<Stored>(changetype<usize>(this) + (<usize>index << alignof<Stored>()), <Stored>value);
  }
}

export type Ints = Numbers<i32>;
export type Shorts = Numbers<i16>;
export type Bytes = Numbers<u8>;

/** The side of the field. */
export let n = 0;

export function setSide(side: i32): void {
  n = side;
  reserve(FIXED_BLOCKS * BLOCK);
}

/** Makes the memory at least this long. It grows by a quarter at a time. */
export function reserve(bytes: i32): void {
  const missing = (bytes >> 16) + 1 - memory.size();
  if (missing > 0) memory.grow(max(missing, memory.size() >> 2));
}

/** From a cell as the rules number it, and back. */
export function fromField(cell: i32): i32 {
  return ORIGIN + (cell / n) * ROW + (cell % n);
}

export function toField(cell: i32): i32 {
  return ((cell - ORIGIN) >> ROW_BITS) * n + ((cell - ORIGIN) & (ROW - 1));
}

/** What goes in and out: a field's tokens, or a list of cells as the rules number them. */
@inline export const EXCHANGE = changetype<Ints>(13 * BLOCK);
export const EXCHANGE_ADDRESS = 13 * BLOCK;
