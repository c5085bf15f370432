import { InputError } from '../../../problems/input-error.ts';
import { COMMON_FLAGS, defineCommand, PROBLEM, text, texts, withCaseOptions } from '../flags.ts';

const tuneCommand = defineCommand({
  command: 'tune [problem] [strategy]',
  describe: 'Search for better parameters, and test them against the defaults',
  builder: (yargs) =>
    withCaseOptions(
      yargs
        .positional('problem', { ...PROBLEM, demandOption: false })
        .positional('strategy', {
          type: 'string',
          describe: 'beam, beam:width=200 (which fixes width), ./mine.ts or DIR/best.json; or give --exec',
        })
        .options({
          scenario: text('An irace scenario file, in place of a problem and a strategy'),
          for: text('How long to tune, validation included, as in 8h'),
          jobs: text('How many case evaluations to spend, validation included'),
          param: texts(
            'Narrow, fix or declare one: X=0.0..1.0, K=1..9, T=0.1..100:log, M=a,b,c or X=0.5; @0.3 adds a default, and `if M == "a"` a condition',
          ),
          forbid: texts('A combination never to try, as in "LOW > HIGH"'),
          start: texts('A setting to try early, as in X=0.3,K=2'),
          by: texts('Find a preset for each class of cases: colors, n:4, n/10 or n=8..11,12..16'),
          screen: text(
            'Begin the search at this shorter budget or work, or `off` (default: a quarter, where it helps)',
          ),
          ...COMMON_FLAGS,
          seeds: text('Generated cases, of which some are held out (default: fresh ones from 1000000 up)'),
          'test-seeds': text('Generated cases to validate on, in place of held-out ones'),
          'test-cases': text('Case files to validate on, with --cases to tune on'),
          'keep-answers': { type: 'boolean', describe: 'Keep every answer, also past 150 MB' },
        })
        .example('$0 tune square-remover beam --for 8h', 'Tune overnight')
        .example('$0 tune chameleon --exec mine=./a.out --param HEAT=0.1..100:log@5 --jobs 2000', 'Tune a program')
        .example('$0 tune --scenario scenario.txt', 'Tune from an irace scenario'),
    ),
  async handler(args) {
    const [{ tune }, { terminal }, { printOutcome }] = await Promise.all([
      import('../../tune/tune.ts'),
      import('../terminal.ts'),
      import('../print-outcome.ts'),
    ]);
    const { scenario, problem } = args;
    if (scenario === undefined && problem === undefined)
      throw new InputError('name a problem to tune on, or give an irace scenario with --scenario FILE');
    const given = { ...args, ...terminal() };
    const options =
      scenario === undefined
        ? { ...given, problem: problem as string }
        : await (await import('../../tune/scenario/scenario.ts')).scenarioOptions(scenario, given);
    // --for counts from the start of the process.
    printOutcome(await tune(options, 0));
  },
});

export const TUNING_COMMANDS = [tuneCommand];
