// The kernel's memory. Every address is a constant and nothing is allocated; a page costs nothing until it is touched.
//
//   0        the small arrays that each file declares with memory.data
//   256 KB   TABLES           the worth of every 4×4 mask, for each of a window's 9 places   tables.ts
//            SUMS             one of them in 16 bits, while it is built                      tables.ts
//            WEIGHTS          the learned pieces that the tables are summed from             tables.ts
//            STORED           the pieces as a file has them, in one orientation              tables.ts
//            SOURCES          for each of WEIGHTS, its index in STORED                       tables.ts
//            TABLE_GRADIENT   for training, a number for each entry of TABLES                gradient.ts
//            WEIGHT_GRADIENT  and one for each of WEIGHTS                                    gradient.ts
//            ANSWER           the swaps of the beam's best line                              history.ts
//            MEMO             which plan serves which surroundings                           options.ts
//            PLANS            the two best recipes for some surroundings, rated              plans.ts
//            CANDIDATES       the moves that compete for the next layer                      candidates.ts
//   10 MB    LAYERS           two layers of boards (board.ts draws one)                      layers.ts
//   73 MB    HISTORY          the tree of swaps that led to them                             history.ts
//   149 MB   MEMORY_END       the caller's own boards

export const MOVE_COUNT = 10000;
export const MAX_WIDTH = 1 << 17;

export const PAGE_BYTES = 1 << 16;
export const VECTOR_BYTES = 16;
export const CELLS = 256;
export const BOARD_BYTES = 240;

/** Along one axis, a window or a piece of it touches the first wall, none, or the last. Two axes make 9 places. */
export const FIRST_WALL = 0;
export const NO_WALL = 1;
export const LAST_WALL = 2;
export const PLACES = 9;

export const WINDOW_MASKS = 1 << 16;
/** The common masks are the same few in all tables. The gap keeps them from falling into the same sets of the cache. */
export const TABLE_BYTES = WINDOW_MASKS + 199 * 64;
export const BLOCK_MASKS = 1 << 9;
export const STRIP_MASKS = 1 << 12;
export const WEIGHT_COUNT = PLACES * (BLOCK_MASKS + 2 * STRIP_MASKS);

/** Options are rated in batches. One is closed after the board that fills it, which may add every square. */
export const BATCH = 256;
export const LARGEST_BATCH = BATCH + CELLS;
export const PLAN_BITS = 16;
export const PLAN_BYTES = 8;
/** For each board of a layer's width: the candidates that may pile up before a cull, and the nodes of history. */
export const CANDIDATES_A_BOARD = 4;
export const NODES_A_BOARD = 48;
export const SPARE_NODES = 8 * MOVE_COUNT;
export const MAX_NODES = MAX_WIDTH * NODES_A_BOARD + SPARE_NODES;
export const LAYER_BYTES = MAX_WIDTH * BOARD_BYTES;

export const TABLES: usize = 4 * PAGE_BYTES;
export const SUMS: usize = TABLES + PLACES * TABLE_BYTES;
export const WEIGHTS: usize = SUMS + WINDOW_MASKS * 2;
export const STORED: usize = WEIGHTS + WEIGHT_COUNT * 2;
export const SOURCES: usize = STORED + WEIGHT_COUNT * 2;
export const TABLE_GRADIENT: usize = SOURCES + WEIGHT_COUNT * 2;
export const WEIGHT_GRADIENT: usize = TABLE_GRADIENT + 4 * PLACES * TABLE_BYTES;
export const ANSWER: usize = WEIGHT_GRADIENT + WEIGHT_COUNT * 4;
export const MEMO: usize = ANSWER + MOVE_COUNT * 4;
export const PLANS: usize = MEMO + (4 << PLAN_BITS);
export const CANDIDATES: usize = PLANS + (PLAN_BYTES << PLAN_BITS);
export const LAYERS: usize = CANDIDATES + (MAX_WIDTH * CANDIDATES_A_BOARD + 2 * LARGEST_BATCH) * 8;
export const HISTORY: usize = LAYERS + 2 * LAYER_BYTES;
export const MEMORY_END: usize = HISTORY + MAX_NODES * 12;
