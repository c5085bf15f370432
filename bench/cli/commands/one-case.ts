import { printableLines } from '../../core/printable.ts';
import { BUDGET_FLAGS, CONFIG_FLAG, defineCommand, PROBLEM, text, withCaseOptions } from '../flags.ts';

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
    process.stdout.write(answer, () => process.exit());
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
    console.log(`Score = ${verdict.valid ? verdict.score : -1}`);
    if (!verdict.valid) throw new Error(`invalid answer: ${verdict.reason}`);
    for (const [name, value] of Object.entries(verdict.measures ?? {}))
      console.error(printableLines(`[DATA] ${name} = ${value}`));
  },
});

export const ONE_CASE_COMMANDS = [listCommand, genCommand, solveCommand, judgeCommand];
