import { defineCommand } from '../flags.ts';
import { withResultsArguments } from '../results-flags.ts';

const showCommand = defineCommand({
  command: 'show [runs..]',
  describe: 'Print the leaderboard of any runs together',
  builder: (yargs) =>
    withResultsArguments(yargs)
      .option('by', {
        type: 'string',
        array: true,
        nargs: 1,
        describe: 'Group by features: n,colors; n:4 makes four bins, n/10 bins ten wide, n=8..11,12..16 those bins',
      })
      .option('baseline', {
        type: 'string',
        requiresArg: true,
        describe: "Divide by this strategy's scores instead of the best",
      })
      .option('per-case', {
        type: 'boolean',
        conflicts: ['by', 'baseline'],
        describe: "The table of a paper: each strategy's best, mean, deviation and time on each case",
      })
      .example('$0 show --by colors --where n=8..11', 'The newest run, on small boards, by colour count'),
  async handler(args) {
    const { printLeaderboard } = await import('../print-results.ts');
    await printLeaderboard(args);
  },
});

const compareCommand = defineCommand({
  command: 'compare [runs..]',
  describe: 'Test, case by case, which strategy is really better',
  builder: (yargs) =>
    withResultsArguments(yargs)
      .option('baseline', {
        type: 'string',
        requiresArg: true,
        describe: 'Set each other strategy against this one, instead of all pairs',
      })
      .option('per-case', {
        type: 'boolean',
        describe: 'Test each case by itself, over its repeats, with an effect size',
      })
      .example('$0 compare runs/monday runs/tuesday', 'The strategies of two runs, on the cases that they share')
      .example('$0 compare v6 v7', 'Two versions, from all the runs that have them'),
  async handler(args) {
    const { printComparison } = await import('../print-results.ts');
    await printComparison(args);
  },
});

export const RESULTS_COMMANDS = [showCommand, compareCommand];
