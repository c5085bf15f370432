import { printableLines } from '../../core/printable.ts';
import { defineCommand } from '../command.ts';
import { CONFIG_FLAG, PROBLEM } from '../flags.ts';

export const judgeCommand = defineCommand({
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
