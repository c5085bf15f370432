import { withResultsArguments } from '../../stats/arguments.ts';
import { defineCommand } from '../command.ts';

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
    const { printComparison } = await import('../../stats/print.ts');
    await printComparison(args);
  },
});
