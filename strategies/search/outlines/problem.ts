// Stands for the user's problem, so that the outlines are type-checked. `new` imports the real one in its place.
import type { Problem } from 'stratbench';

export declare const problem: Problem;
