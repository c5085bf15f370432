import { printableLines } from '../../core/printable.ts';
import { COMMON_FLAGS, defineCommand, text } from '../flags.ts';

export const bakeCommand = defineCommand({
  command: 'bake <study>',
  describe: "Write a program's source with a study's tuned values as its defaults, and check it",
  builder: (yargs) =>
    yargs
      .positional('study', { type: 'string', demandOption: true, describe: "The study's folder" })
      .options({
        out: { ...text('The file to write, or a folder if several files declare parameters'), demandOption: true },
        class: text('For a study with --by: the class to write, or a value in it, as in n=8..11 or n=9'),
        build: text("The command that builds the program (default: the config's)"),
        check: { type: 'boolean', default: true, describe: 'Build and play it first; --no-check only writes it' },
        threads: COMMON_FLAGS.threads,
      })
      .example('$0 bake runs/night --out submit.cpp', 'Write the submission'),
  async handler(args) {
    const { bake } = await import('../../tune/bake/bake.ts');
    console.log(printableLines((await bake(args)).join('\n')));
  },
});
