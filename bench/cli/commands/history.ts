import { defineCommand, PROBLEM } from '../flags.ts';

export const historyCommand = defineCommand({
  command: 'history <problem> [strategy]',
  describe: 'List the versions that were run from this folder, with their notes and sources',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('strategy', { type: 'string', describe: 'A file, a name or a label' }),
  async handler({ problem, strategy }) {
    const { historyTable } = await import('../history-table.ts');
    console.log(await historyTable(problem, strategy));
  },
});
