import { caseBytes } from '../../core/case.ts';
import { printableLines } from '../../core/printable.ts';
import { BUDGET_FLAGS, COMMON_FLAGS, CONFIG_FLAG, defineCommand, PROBLEM, text, withCaseOptions } from '../flags.ts';

const listCommand = defineCommand({
  command: 'list [problem]',
  describe: 'List problems, strategies and parameters',
  builder: (yargs) => yargs.positional('problem', { type: 'string' }).options(CONFIG_FLAG),
  async handler({ problem, config }) {
    const { listing } = await import('../listing.ts');
    console.log(await listing(problem, config));
  },
});

const genCommand = defineCommand({
  command: 'gen <problem>',
  describe: "Print a case in the contest's input format",
  builder: (yargs) =>
    withCaseOptions(
      yargs.positional('problem', PROBLEM).options({ seed: { ...text('Which case'), default: '1' }, ...CONFIG_FLAG }),
    ),
  async handler(args) {
    const { generate } = await import('../../session/single.ts');
    process.stdout.write(await generate(args));
  },
});

const solveCommand = defineCommand({
  command: 'solve <problem> [file]',
  describe: 'Answer one case, as a contest submission does',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('file', { type: 'string', describe: 'The case (default: stdin)' })
      .options({ strategy: text('As for `run` (default: the strongest)'), ...BUDGET_FLAGS, ...CONFIG_FLAG }),
  async handler(args) {
    const { solve } = await import('../../session/single.ts');
    const { withoutStdout } = await import('../../project/code/compile.ts');
    const answer = await withoutStdout(() => solve(args));
    // Neither a tester's open stdin nor a strategy's timers may keep the process alive.
    process.stdout.write(caseBytes(answer), () => process.exit());
  },
});

const judgeCommand = defineCommand({
  command: 'judge <problem> <case-file> <answer-file>',
  describe: 'Score one answer',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('case-file', { type: 'string', demandOption: true })
      .positional('answer-file', { type: 'string', demandOption: true, describe: '/dev/stdin reads a pipe' })
      .options(CONFIG_FLAG),
  async handler(args) {
    const { judge } = await import('../../session/single.ts');
    const verdict = await judge(args);
    console.log(`Score = ${verdict.valid ? (verdict.exactScore ?? verdict.score) : -1}`);
    if (!verdict.valid) throw new Error(`invalid answer: ${verdict.reason}`);
    for (const [name, value] of Object.entries(verdict.measures ?? {}))
      console.error(printableLines(`[DATA] ${name} = ${value}`));
  },
});

const debugCommand = defineCommand({
  command: 'debug <problem> [strategy]',
  describe: 'Play one case with live stderr and no limits, and record nothing',
  builder: (yargs) =>
    withCaseOptions(
      yargs
        .positional('problem', PROBLEM)
        .positional('strategy', { type: 'string', describe: 'As for `run` (default: the first)' })
        .options({
          seed: text('Which case (default: 1)'),
          case: text('A case file, in place of a seed'),
          wrap: text('A command to run the program under, as in gdb or valgrind'),
          out: text("A folder for the case, the answer, the contest's picture and the files that the job left"),
          exec: COMMON_FLAGS.exec,
          ...BUDGET_FLAGS,
          ...CONFIG_FLAG,
        }),
    ),
  async handler(args) {
    const { debug } = await import('../../session/debug.ts');
    const { withoutStdout } = await import('../../project/code/compile.ts');
    const { result, transcript } = await withoutStdout(() => debug(args));
    const { ms = 0, cpuMs = 0, peakMb, budget = Number.POSITIVE_INFINITY } = result;
    const usage = `${Math.round(ms)} ms, ${Math.round(cpuMs)} ms of CPU${peakMb ? `, ${Math.ceil(peakMb)} MB` : ''}`;
    console.error(ms > budget ? `${usage}: more than the budget of ${budget} ms` : usage);
    console.log(`Score = ${result.exactScore ?? result.score}`);
    if (result.status !== 'ok') throw new Error(`${result.status}: ${transcript.reason}`);
  },
});

export const ONE_CASE_COMMANDS = [listCommand, genCommand, solveCommand, judgeCommand, debugCommand];
