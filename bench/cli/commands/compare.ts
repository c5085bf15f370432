import { defineCommand } from '../command.ts';
import { withResultsArguments } from '../results-flags.ts';

export const compareCommand = defineCommand({
  command: 'compare [runs..]',
  describe: 'Test, case by case, which strategy is really better',
  builder: (yargs) =>
    withResultsArguments(yargs)
      .option('baseline', {
        type: 'string',
        requiresArg: true,
        describe: 'Set each other strategy against this one, instead of all pairs',
      })
      .example('$0 compare runs/monday runs/tuesday', 'The strategies of two runs, on the cases that they share'),
  async handler(args) {
    const { printComparison } = await import('../print-results.ts');
    await printComparison(args);
  },
});
