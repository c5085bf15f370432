import { defineCommand } from '../command.ts';
import { CONFIG_FLAG } from '../flags.ts';

export const listCommand = defineCommand({
  command: 'list [problem]',
  describe: 'List problems, strategies and parameters',
  builder: (yargs) => yargs.positional('problem', { type: 'string' }).options(CONFIG_FLAG),
  async handler({ problem, config }) {
    const { listing } = await import('../listing.ts');
    console.log(await listing(problem, config));
  },
});
