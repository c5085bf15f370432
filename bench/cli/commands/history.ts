import { defineCommand, PROBLEM, text } from '../flags.ts';

const historyCommand = defineCommand({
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

const logCommand = defineCommand({
  command: 'log <run> [strategy] [case]',
  describe: "List a run's failures, or print one job's log, answer or case",
  builder: (yargs) =>
    yargs
      .positional('run', { type: 'string', demandOption: true, describe: "The run's folder" })
      .positional('strategy', { type: 'string' })
      .positional('case', { type: 'string', describe: 'A seed or a file name' })
      .options({
        print: {
          choices: ['log', 'answer', 'case'] as const,
          default: 'log' as const,
          describe: 'What to print of a job',
        },
        repeat: { ...text('Which repeat'), default: '0' },
        budget: text('Which budget, if the run swept several'),
        work: text('Which amount of work, likewise'),
      }),
  async handler(args) {
    const { printFailures, printJob } = await import('../job-log.ts');
    const { run, strategy, case: name } = args;
    if (strategy === undefined || name === undefined) await printFailures(run, strategy);
    else await printJob(run, { ...args, strategy, case: name });
  },
});

export const HISTORY_COMMANDS = [historyCommand, logCommand];
