import { printableLines } from '../../core/printable.ts';
import { CONFIG_FLAG, defineCommand, text } from '../flags.ts';

export const replayCommand = defineCommand({
  command: 'replay <source> [inputs..]',
  describe: 'Write a page that plays an answer, or two side by side',
  builder: (yargs) =>
    yargs
      .positional('source', { type: 'string', demandOption: true, describe: "A problem, or a run's folder" })
      .positional('inputs', {
        type: 'string',
        array: true,
        describe: 'For a problem: a case file and one or two answer files. For a run: one or two strategies',
      })
      .options({
        out: { ...text('The HTML file to write'), default: 'replay.html' },
        case: text("Which of the run's cases: a seed or a file name"),
        repeat: text('Which repeat (default: 0)'),
        budget: text('Which budget, if the run swept several'),
        work: text('Which amount of work, likewise'),
        ...CONFIG_FLAG,
      })
      .example('$0 replay chameleon case.txt answer.txt --out replay.html', '')
      .example('$0 replay runs/today beam greedy --case 7 --out replay.html', ''),
  async handler(args) {
    const { requestOf, replay } = await import('../../pages/replay/record.ts');
    const { sides } = await replay(requestOf(args));
    for (const { label, status, score, reason } of sides) {
      console.error(printableLines(`${label}: ${status === 'ok' ? `score ${score}` : `${status}: ${reason}`}`));
    }
    console.log(printableLines(args.out));
  },
});
