import { defineCommand } from '../command.ts';
import { withResultsArguments } from '../results-flags.ts';

export const showCommand = defineCommand({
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
      .example('$0 show --by colors --where n=8..11', 'The newest run, on small boards, by colour count'),
  async handler(args) {
    const { printLeaderboard } = await import('../print-results.ts');
    await printLeaderboard(args);
  },
});
