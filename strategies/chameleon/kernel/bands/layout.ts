// The weights of the estimate. This file is plain TypeScript too, so that training can import it.
//
// The estimate of a position, lower being better, is the sum of:
//
//     PATTERN  [tokens of a 3×3 window]       for every window; 0 for those without a black token
//     SHAPE    [black tokens of a 4×4 window] likewise
//     CURSOR   [tokens around the cursor]
//     CORNER   [corner, tokens of a window]   for the four 3×3 windows with the cursor in a corner
//     PLACE    [row, column of the cursor]    relative to the front
//     NEAR     [stage, its black tokens]      for the first stages from the front
//     REACH    [steps to the front's token]
//     STRAY    × those steps
//     STAGE    × stages left

/** The most rows in a band. */
export const BAND_ROWS = 10;
/** The cursor's place is told apart from this far behind the front, and this far below the band, in these ranges. */
export const BEHIND = 3;
export const COLUMNS = 12;
export const BELOW = 2;
export const ROWS = BAND_ROWS + 2 * BELOW;
export const NEAR_STAGES = 4;
export const REACHES = 12;
export const WINDOWS = 27 * 27 * 27;
export const SHAPES = 1 << 16;

export const PATTERN = 0;
export const CURSOR = PATTERN + WINDOWS;
export const PLACE = CURSOR + WINDOWS;
export const NEAR = PLACE + ROWS * COLUMNS;
export const REACH = NEAR + (NEAR_STAGES << BAND_ROWS);
export const STRAY = REACH + REACHES;
export const STAGE = STRAY + 1;
export const SHAPE = STAGE + 1;
export const CORNER = SHAPE + SHAPES;
export const WEIGHT_COUNT = CORNER + 4 * WINDOWS;

export const MAX_WIDTH = 4000;
