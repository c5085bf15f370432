import { defineCommand } from '../command.ts';
import { CONFIG_FLAG, PROBLEM, text, withCaseOptions } from '../flags.ts';

export const genCommand = defineCommand({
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
