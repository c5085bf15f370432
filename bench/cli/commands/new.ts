import { CONFIG_FLAG, defineCommand, PROBLEM } from '../flags.ts';

export const newCommand = defineCommand({
  command: 'new <problem> [file]',
  describe: 'Write a strategy file to start from',
  builder: (yargs) =>
    yargs
      .positional('problem', PROBLEM)
      .positional('file', { type: 'string', default: 'mine.ts', describe: 'The file to write' })
      .options(CONFIG_FLAG),
  async handler(args) {
    const { newStrategy } = await import('../../project/scaffold/new-strategy.ts');
    console.log(await newStrategy(args));
  },
});
