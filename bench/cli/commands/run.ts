import { COMMON_FLAGS, defineCommand, PROBLEM, SESSION_FLAGS, text, texts, withCaseOptions } from '../flags.ts';

const runCommand = defineCommand({
  command: 'run <problem> [strategies..]',
  describe: 'Play strategies on many cases and print the leaderboard',
  builder: (yargs) =>
    withCaseOptions(
      yargs
        .positional('problem', PROBLEM)
        .positional('strategies', {
          type: 'string',
          array: true,
          describe: 'beam, beam:width=200, ./mine.ts or DIR/best.json (default: all that suit the cases)',
        })
        .options({
          ...COMMON_FLAGS,
          against: text('Compare with `previous`, `best` or any strategy, reusing stored results'),
          sweep: texts(
            'Try each value: width=100,200,400, or the range that @tune gives a bare name. --budget and --work take lists too',
          ),
          'stop-when-clear': {
            type: 'boolean',
            describe: 'End as soon as one strategy is clearly best; with --against, play further seeds until then',
          },
        }),
    ),
  async handler(args) {
    const play = async (): Promise<void> => {
      const [{ run }, { terminal }, { printOutcome }] = await Promise.all([
        import('../../batch/run.ts'),
        import('../terminal.ts'),
        import('../print-outcome.ts'),
      ]);
      printOutcome(await run({ ...args, ...terminal() }));
    };
    const { registry } = await import('../../../strategies/registry.ts');
    if (args.queue !== undefined || registry.some(({ problem }) => problem.name === args.problem)) return play();
    await (await import('../../runners/local/supervisor.ts')).withSpareSupervisor(play);
  },
});

const resumeCommand = defineCommand({
  command: 'resume <run>',
  describe: 'Finish an interrupted batch or tuning study',
  builder: (yargs) =>
    yargs.positional('run', { type: 'string', demandOption: true, describe: "The run's folder" }).options({
      ...SESSION_FLAGS,
      for: text('More time for a study, also a finished one, as in 2h'),
      jobs: text('More jobs for a study'),
    }),
  async handler({ run, threads, queue, for: time, jobs }) {
    const [{ resume }, { terminal }, { printOutcome }] = await Promise.all([
      import('../../resume.ts'),
      import('../terminal.ts'),
      import('../print-outcome.ts'),
    ]);
    printOutcome(await resume(run, { threads, queue, for: time, jobs, ...terminal() }));
  },
});

const verifyCommand = defineCommand({
  command: 'verify <run>',
  describe: "Judge a run's stored answers again and replay a sample, which runs the code in its folder",
  builder: (yargs) =>
    yargs.positional('run', { type: 'string', demandOption: true, describe: "The run's folder" }).options({
      sample: text('How many fixed-work jobs to play again (default: 10)'),
      threads: SESSION_FLAGS.threads,
    }),
  async handler({ run, sample, threads }) {
    await (await import('../print-verification.ts')).printVerification(run, { sample, threads });
  },
});

export const BATCH_COMMANDS = [runCommand, resumeCommand, verifyCommand];
