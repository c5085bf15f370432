import { FORMATS, type Format } from '../../format/formats.ts';
import { COMMON_FLAGS, defineCommand, PROBLEM, text, texts } from '../flags.ts';

const FORMAT_FLAG = { format: { choices: FORMATS, default: 'table' as Format, describe: 'How to print it' } };
const VERSION = { type: 'string', describe: 'A short name such as v7, or a hash: see `stratbench history`' } as const;

const historyCommand = defineCommand({
  command: 'history <problem> [strategy]',
  describe: 'List and rank the versions that were run from this folder',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('strategy', { type: 'string', describe: 'A file, a name or a label' })
      .options(FORMAT_FLAG),
  async handler({ problem, strategy, format }) {
    const { historyTable } = await import('../history-table.ts');
    process.stdout.write(await historyTable(problem, strategy, format));
  },
});

const lossesCommand = defineCommand({
  command: 'losses <problem> [name]',
  describe: "List a version's cases by their loss against the best ever, or play them again",
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('name', { ...VERSION, describe: 'A version such as v7 (default: the one run last)' })
      .options({
        sort: text('loss (default), ms, score, a measure or a feature, the largest first; --sort=-score turns it'),
        where: texts('Keep only some cases, as in loss>2, ms>1900, status=crash or n=8..11'),
        top: text('How many cases (default: 10, or all that --where keeps)'),
        by: text('Say what choosing a version by this feature would gain, as in n or n:4'),
        play: { type: 'boolean', describe: "Play the listed cases with today's code" },
        ...{ out: COMMON_FLAGS.out, note: COMMON_FLAGS.note, threads: COMMON_FLAGS.threads },
        ...FORMAT_FLAG,
      }),
  async handler(args) {
    if (args.play) await (await import('../play-losses.ts')).playLosses(args);
    else process.stdout.write(await (await import('../losses-table.ts')).lossesTable(args));
  },
});

const restoreCommand = defineCommand({
  command: 'restore <problem> <name>',
  describe: "Write a version's sources as they were",
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('name', { ...VERSION, demandOption: true })
      .options({
        out: { ...text('The folder, in which each file gets its path within the project'), demandOption: true },
        force: { type: 'boolean', default: false, describe: 'Overwrite files that differ, as with --out .' },
      }),
  async handler({ problem, name, out, force }) {
    (await import('../print-sources.ts')).printRestored(problem, name, out, force);
  },
});

const diffCommand = defineCommand({
  command: 'diff <problem> [from] [to]',
  describe: 'Print how two versions differ in sources and parameters (default: the last edit)',
  builder: (yargs) => yargs.positional('problem', PROBLEM).positional('from', VERSION).positional('to', VERSION),
  async handler({ problem, from, to }) {
    (await import('../print-sources.ts')).printDiff(problem, from, to);
  },
});

const logCommand = defineCommand({
  command: 'log <run> [strategy] [case]',
  describe: "List a run's failures, or print one job's log, answer, case or files",
  builder: (yargs) =>
    yargs
      .positional('run', { type: 'string', demandOption: true, describe: "The run's folder" })
      .positional('strategy', { type: 'string' })
      .positional('case', { type: 'string', describe: 'A seed or a file name' })
      .options({
        print: {
          choices: ['log', 'answer', 'case', 'trace'] as const,
          default: 'log' as const,
          describe: 'What to print of a job',
        },
        files: text('Write the files that the job left into this folder'),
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

export const HISTORY_COMMANDS = [historyCommand, lossesCommand, diffCommand, restoreCommand, logCommand];
