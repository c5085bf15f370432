import { commandProblem, defineConfig } from 'stratbench';

export const fill = commandProblem({
  name: 'fill',
  about: 'Choose items that fill a box as nearly as possible',
  better: 'higher',
  firstSeed: 1,
  // A real one reads: java -jar tester.jar -exec {solver} -seed {seed} -novis
  tester: 'node tester.mjs -exec {solver} -seed {seed} -novis',
  features: ['n'],
});

export default defineConfig({
  problems: [{ problem: fill, programs: { main: 'node main.mjs' } }],
});
