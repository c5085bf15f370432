import { commandProblem, defineConfig } from 'stratbench';

export const grids = commandProblem({
  name: 'grids',
  about: 'The shortest tour of towns on a grid',
  better: 'lower',
  budgetMs: 500,
  instances: 'grids',
  firstWords: ['n'],
  judge: 'node judge.mjs {case} {answer}',
});

const solver = (method: string): string => `node solver.mjs ${method} {case} {seed} {budgetMs}`;

export default defineConfig({
  problems: [
    {
      problem: grids,
      programs: { restart: solver('restart'), threshold: solver('threshold'), anneal: solver('anneal') },
      bestKnown: 'optima.csv',
    },
  ],
});
