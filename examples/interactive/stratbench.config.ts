import { commandProblem, defineConfig } from 'stratbench';

export const guess = commandProblem({
  name: 'guess',
  about: 'Find a hidden number from 1 to n in few guesses',
  better: 'lower',
  generator: 'node gen.mjs {seed}',
  tester: 'node tester.mjs {solver}',
  firstWords: ['n'],
});

export default defineConfig({
  problems: [{ problem: guess, programs: { main: 'sh main.sh' }, scoring: 'rank' }],
});
