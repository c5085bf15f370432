export const EXIT_UNFINISHED = 1;
export const EXIT_BAD_INPUT = 2;
