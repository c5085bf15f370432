export { redKnight } from '../../problems/red-knight/index.ts';
export type { KnightMove, Path, Query } from '../../problems/red-knight/rules.ts';
export { RedKnightState } from './state.ts';
