// Sums the learned pieces into one table for each place of a window, so that a window costs one lookup a colour.
//
// A 4×4 window holds eight pieces: four 3×3 blocks, two wide strips (3 rows of 4) and two tall ones (4 rows of 3).
// WEIGHTS holds 16-bit numbers: blocks[9][512], wide[9][4096], tall[9][4096], by the walls that the piece touches
// and then by its mask, row by row. A table's index holds the window's rows in the order 0, 2, 1, 3, four bits each,
// which is how windows.ts gathers them fastest.
//
// Lookups mostly wait for the cache, so an entry is one byte: sixteenths of a nat above the table's least entry. Masks
// that are worth over 16 nats more than that, which hold several complete squares, all count alike.
import { size } from './board';
import {
  BLOCK_MASKS,
  FIRST_WALL,
  LAST_WALL,
  WINDOW_MASKS,
  NO_WALL,
  PLACES,
  SOURCES,
  STORED,
  STRIP_MASKS,
  SUMS,
  WEIGHT_COUNT,
  TABLE_BYTES,
  TABLES,
  VECTOR_BYTES,
  WEIGHTS,
} from './layout';

export const PIECES = 8;
/** The start of a piece that would reach off the board, as happens in the last windows of an odd size. */
export const ABSENT = -1;

/** An entry's unit is 2² of the weights' units. */
export const ENTRY_SHIFT = 2;
/** For each place, the worth that an entry of 0 stands for. */
const FLOORS = memory.data(PLACES * 4, 4);

const WIDE_START = PLACES * BLOCK_MASKS;
const TALL_START = WIDE_START + PLACES * STRIP_MASKS;

/** Pieces 0 to 3 are the blocks, 4 and 5 the wide strips, 6 and 7 the tall ones. */
@inline
function heightOf(piece: i32): i32 {
  return piece < 6 ? 3 : 4;
}

@inline
function widthOf(piece: i32): i32 {
  return piece >> 1 === 2 ? 4 : 3;
}

@inline
function topOf(piece: i32): i32 {
  return piece < 4 ? piece >> 1 : <i32>(piece === 5);
}

@inline
function leftOf(piece: i32): i32 {
  return piece >> 1 === 2 ? 0 : piece & 1;
}

/** Along one axis, the wall that a piece touches, given the one that its window touches. */
function wallOf(windowWall: i32, offset: i32, length: i32): i32 {
  if (windowWall === FIRST_WALL) return offset === 0 ? FIRST_WALL : NO_WALL;
  if (windowWall === NO_WALL) return NO_WALL;
  const gap = 4 - (size & 1) - offset - length;
  return gap < 0 ? ABSENT : gap === 0 ? LAST_WALL : NO_WALL;
}

/** The number of the weight for a piece's empty mask. */
export function pieceStart(place: i32, piece: i32): i32 {
  const rowWall = wallOf(place / 3, topOf(piece), heightOf(piece));
  const columnWall = wallOf(place % 3, leftOf(piece), widthOf(piece));
  if (rowWall === ABSENT || columnWall === ABSENT) return ABSENT;
  const walls = rowWall * 3 + columnWall;
  return piece < 4 ? walls * BLOCK_MASKS : (piece < 6 ? WIDE_START : TALL_START) + walls * STRIP_MASKS;
}

/** The part of a table's index that a piece sees. */
@inline
export function pieceMask(index: i32, piece: i32): i32 {
  const rows =
    ((index & 0xf00f) | ((index >> 4) & 0xf0) | ((index << 4) & 0xf00)) >> (4 * topOf(piece) + leftOf(piece));
  if (widthOf(piece) === 4) return rows & 0xfff;
  const mask = (rows & 0o7) | ((rows >> 1) & 0o70) | ((rows >> 2) & 0o700) | ((rows >> 3) & 0o7000);
  return heightOf(piece) === 4 ? mask : mask & 0o777;
}

/** Adds a piece to `SUMS`, 16 entries at a time: those that differ only in the window's top row. */
function addPiece(weights: usize, piece: i32): void {
  for (let index = 0; index < WINDOW_MASKS; index += 16) {
    const source = weights + (pieceMask(index, piece) << 1);
    let low = topOf(piece) === 1 ? v128.load16_splat(source) : v128.load(source);
    let high = low;
    if (piece === 4) {
      high = v128.load(source, 16);
    } else if (leftOf(piece) === 1) {
      high = i16x8.shuffle(low, low, 4, 4, 5, 5, 6, 6, 7, 7);
      low = i16x8.shuffle(low, low, 0, 0, 1, 1, 2, 2, 3, 3);
    }
    const target = SUMS + (index << 1);
    v128.store(target, i16x8.add_sat_s(v128.load(target), low));
    v128.store(target, i16x8.add_sat_s(v128.load(target, 16), high), 16);
  }
}

@inline
export function tableOf(place: i32): usize {
  return TABLES + place * TABLE_BYTES;
}

export function floorOf(place: i32): i32 {
  return load<i32>(place << 2, FLOORS);
}

function leastSum(): i32 {
  let lanes = v128.load(SUMS);
  for (let address = SUMS; address < WEIGHTS; address += VECTOR_BYTES) lanes = i16x8.min_s(lanes, v128.load(address));
  lanes = i16x8.min_s(lanes, i16x8.shuffle(lanes, lanes, 4, 5, 6, 7, 0, 1, 2, 3));
  lanes = i16x8.min_s(lanes, i16x8.shuffle(lanes, lanes, 2, 3, 0, 1, 6, 7, 4, 5));
  return min(i16x8.extract_lane_s(lanes, 0), i16x8.extract_lane_s(lanes, 1));
}

/** Rounds `SUMS` into a place's table. */
function packTable(place: i32): void {
  const floor = leastSum() & -(1 << ENTRY_SHIFT);
  store<i32>(place << 2, floor, FLOORS);
  const base = i16x8.sub_sat_s(i16x8.splat(<i16>floor), i16x8.splat(<i16>((<i32>1) << (ENTRY_SHIFT - 1))));
  for (let index = 0; index < WINDOW_MASKS; index += VECTOR_BYTES) {
    const low = i16x8.shr_s(i16x8.sub_sat_s(v128.load(index << 1, SUMS), base), ENTRY_SHIFT);
    const high = i16x8.shr_s(i16x8.sub_sat_s(v128.load(index << 1, SUMS + VECTOR_BYTES), base), ENTRY_SHIFT);
    v128.store(tableOf(place) + index, i8x16.narrow_i16x8_u(low, high));
  }
}

let shapeStart = 0;
let sourceCount = 0;

/** Begins the next shape of `WEIGHTS`, as a turned copy of the stored one from `start`. `addCell` tells how. */
export function addShape(start: i32): void {
  shapeStart = sourceCount;
  store<u16>(sourceCount++ << 1, start, SOURCES);
}

/** Doubles the shape's masks by its next cell, which is `storedCell` of the stored shape. Returns the count so far. */
export function addCell(storedCell: i32): i32 {
  for (let index = shapeStart, end = sourceCount; index < end; index++) {
    store<u16>(sourceCount++ << 1, <i32>load<u16>(index << 1, SOURCES) + ((<i32>1) << storedCell), SOURCES);
  }
  return sourceCount;
}

/** Call after filling `STORED`. */
export function buildTables(): void {
  for (let index = 0; index < WEIGHT_COUNT; index++) {
    store<i16>(index << 1, load<i16>((<i32>load<u16>(index << 1, SOURCES)) << 1, STORED), WEIGHTS);
  }
  for (let place = 0; place < PLACES; place++) {
    memory.fill(SUMS, 0, WINDOW_MASKS * 2);
    for (let piece = 0; piece < PIECES; piece++) {
      const start = pieceStart(place, piece);
      if (start !== ABSENT) addPiece(WEIGHTS + (start << 1), piece);
    }
    packTable(place);
  }
}
