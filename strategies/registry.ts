import { chameleon } from '../problems/chameleon/index.ts';
import type { Problem } from '../problems/problem.ts';
import { redKnight } from '../problems/red-knight/index.ts';
import { squareRemover } from '../problems/square-remover/index.ts';
import { beam as chameleonBeam } from './chameleon/beam.ts';
import { exact } from './chameleon/exact.ts';
import { rowSweep } from './chameleon/row-sweep.ts';
import { snake } from './chameleon/snake.ts';
import { bfs } from './red-knight/bfs.ts';
import { direct } from './red-knight/direct.ts';
import { beam as squareBeam } from './square-remover/beam.ts';
import { greedy } from './square-remover/greedy.ts';
import { monteCarlo } from './square-remover/monte-carlo.ts';
import type { Strategy } from './strategy.ts';

/** A problem with the strategies that compete on it, the strongest first. */
export interface RegisteredProblem {
  problem: Problem;
  strategies: readonly Strategy[];
}

export const registry: readonly RegisteredProblem[] = [
  { problem: squareRemover, strategies: [squareBeam, monteCarlo, greedy] },
  { problem: chameleon, strategies: [chameleonBeam, exact, snake, rowSweep] },
  { problem: redKnight, strategies: [direct, bfs] },
];
