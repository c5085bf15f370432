export { squareRemover } from '../../problems/square-remover/index.ts';
export type {
  Moves as SquareRemoverMoves,
  Puzzle as SquareRemoverPuzzle,
  Swap,
} from '../../problems/square-remover/rules.ts';
export { playIt } from './play-it.ts';
export { SquareRemoverState } from './state.ts';
export { SquareRemoverStepState } from './step-state.ts';
