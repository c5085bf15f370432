import { CONFIG_FLAG, defineCommand, PROBLEM, text } from '../flags.ts';

const initCommand = defineCommand({
  command: 'init <contest>',
  describe: 'Write a stratbench.config.ts for the AtCoder or TopCoder tools in this folder',
  builder: (yargs) =>
    yargs.positional('contest', { choices: ['atcoder', 'topcoder'] as const, demandOption: true }).options({
      name: text("The problem's name (default: the folder's)"),
      better: { ...text('Which scores are better (default: higher)'), choices: ['higher', 'lower'] as const },
      scoring: {
        ...text('How the contest ranks (default: raw for AtCoder where higher is better, else relative)'),
        choices: ['raw', 'relative', 'log', 'rank'] as const,
      },
      budget: text('The time limit (default: 2s for AtCoder, 10s for TopCoder)'),
    }),
  async handler(args) {
    const { initConfig } = await import('../../project/scaffold/init-config.ts');
    console.log(initConfig(args));
  },
});

const newCommand = defineCommand({
  command: 'new <problem> [file]',
  describe: 'Write a strategy file to start from',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('file', { type: 'string', default: 'mine.ts', describe: 'The file to write' })
      .options({
        method: {
          choices: ['beam', 'mcts', 'anneal'] as const,
          describe: 'Start from beam search, Monte Carlo tree search or annealing',
        },
        ...CONFIG_FLAG,
      }),
  async handler(args) {
    const { newStrategy } = await import('../../project/scaffold/new-strategy.ts');
    console.log(await newStrategy(args));
  },
});

export const STARTING_COMMANDS = [initCommand, newCommand];
