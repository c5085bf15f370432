// The kernel's memory. Every address is a constant and nothing is allocated; a page costs nothing until it is touched.
//
//   0       small arrays that each file declares with memory.data
//   64 KB   TABLES      the value of every 4×4 mask, for each of the 9 places of a window   (tables.ts)
//           WEIGHTS     the learned pieces that the tables are summed from                  (tables.ts)
//           GRADIENT    for training: one number for each entry of TABLES, then of WEIGHTS  (gradient.ts)
//           ANSWER      the beam's swaps, in order                                          (history.ts)
//           SEEN        hashes of the boards of a layer                                     (beam.ts)
//           CANDIDATES  the moves that compete for the next layer                           (candidates.ts)
//           LAYERS      two layers of boards                                                (beam.ts)
//           HISTORY     the tree of swaps that led to them                                  (history.ts)

export const MOVE_COUNT = 10000;
export const MAX_WIDTH = 1 << 17;

export const PAGE_BYTES = 1 << 16;
export const VECTOR_BYTES = 16;
export const BOARD_BYTES = 240;

/** Along one axis a window or a piece of it touches the first wall, none, or the last. */
export const FIRST_WALL = 0;
export const NO_WALL = 1;
export const LAST_WALL = 2;
export const PLACES = 9;

export const MASKS = 1 << 16;
export const BLOCK_MASKS = 1 << 9;
export const STRIP_MASKS = 1 << 12;
export const WEIGHT_COUNT = PLACES * (BLOCK_MASKS + 2 * STRIP_MASKS);

/** Room for the candidates of one board: every recipe at every cell. */
export const MOST_CANDIDATES_A_BOARD = 512;
export const PLAN_COUNT = 1 << 16;
export const CANDIDATES_A_SLOT = 4;
export const NODES_A_SLOT = 48;
export const SPARE_NODES = 8 * MOVE_COUNT;

export const TABLES: usize = 2 * PAGE_BYTES;
export const WEIGHTS: usize = TABLES + PLACES * MASKS * 2;
export const TABLE_GRADIENT: usize = WEIGHTS + WEIGHT_COUNT * 2;
export const WEIGHT_GRADIENT: usize = TABLE_GRADIENT + PLACES * MASKS * 4;
export const ANSWER: usize = WEIGHT_GRADIENT + WEIGHT_COUNT * 4;
export const SEEN: usize = ANSWER + MOVE_COUNT * 4;
export const MEMO: usize = SEEN + MAX_WIDTH * 4 * 8;
export const PLANS: usize = MEMO + PLAN_COUNT * 8;
export const CANDIDATES: usize = PLANS + PLAN_COUNT * 4;
export const LAYERS: usize = CANDIDATES + (MAX_WIDTH * CANDIDATES_A_SLOT + MOST_CANDIDATES_A_BOARD) * 8;
export const LAYER_BYTES = (MAX_WIDTH + 8) * BOARD_BYTES;
export const HISTORY: usize = LAYERS + 2 * LAYER_BYTES;
export const MAX_NODES = MAX_WIDTH * NODES_A_SLOT + SPARE_NODES;
export const MEMORY_END: usize = HISTORY + MAX_NODES * 12;
