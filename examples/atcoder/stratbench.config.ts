import { commandProblem, defineConfig } from 'stratbench';

export const heaps = commandProblem({
  name: 'heaps',
  about: 'Share n stones among k heaps, so that the heaviest is light',
  better: 'lower',
  generator: 'node tools/gen.mjs {seeds}',
  judge: 'node tools/vis.mjs {case} {answer}',
  firstWords: ['n', 'k'],
});

export default defineConfig({
  problems: [{ problem: heaps, programs: { main: 'node main.mjs' } }],
});
