import { withoutStdout } from '../../project/code/without-stdout.ts';
import { defineCommand } from '../command.ts';
import { ALLOWANCE_FLAGS, CONFIG_FLAG, PROBLEM, text } from '../flags.ts';

export const solveCommand = defineCommand({
  command: 'solve <problem> [file]',
  describe: 'Answer one case, as a contest submission does',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('file', { type: 'string', describe: 'The case (default: stdin)' })
      .options({ strategy: text('As for `run` (default: the strongest)'), ...ALLOWANCE_FLAGS, ...CONFIG_FLAG }),
  async handler(args) {
    const { solve } = await import('../../session/single.ts');
    const answer = await withoutStdout(() => solve(args));
    // Neither a tester's open stdin nor a strategy's timers may keep the process alive.
    process.stdout.write(answer, () => process.exit());
  },
});
