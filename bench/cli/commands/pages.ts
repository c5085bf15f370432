import { once } from 'node:events';
import { InputError } from '../../../problems/input-error.ts';
import { printableLines } from '../../core/printable.ts';
import { CONFIG_FLAG, defineCommand, text, texts } from '../flags.ts';
import { withResultsSelection } from '../results-flags.ts';

const DEFAULT_PAGE = 'report.html';
const UI_PORT = 7878;

const reportCommand = defineCommand({
  command: 'report [runs..]',
  describe: 'Write the figures of runs or of a tuning study as one HTML page that opens offline',
  builder: (yargs) =>
    withResultsSelection(yargs)
      .options({
        out: text(`The page (default: ${DEFAULT_PAGE}, or none with --figures)`),
        figures: text('A folder for each figure as SVG, with its data as CSV'),
        watch: { type: 'boolean', describe: 'Keep the page up to date until the run ends' },
        baseline: text("Divide by this strategy's scores instead of the best"),
        by: text('The features of the heat map, as in n,colors (default: the first two)'),
        target: text('For the time to a target: its percent from the best (default: one that half of the jobs reach)'),
        pair: texts('Give it twice: the two strategies to draw case by case (default: the best two)'),
      })
      .example('$0 report runs/monday runs/tuesday --out week.html', 'Two runs on one page')
      .example('$0 report --figures paper --pair beam --pair greedy', 'The newest run, as SVG and CSV files'),
  async handler(args) {
    for (const flag of ['out', 'figures'] as const) {
      if (args[flag]?.trim() === '') throw new InputError(`--${flag} takes a path, got an empty one`);
    }
    const out = args.out ?? DEFAULT_PAGE;
    let files: string[];
    if (args.watch) {
      const [{ watchReport }, { terminal }] = await Promise.all([
        import('../../pages/report/watch.ts'),
        import('../terminal.ts'),
      ]);
      files = await watchReport(args.runs ?? [], { ...args, out, ...terminal() });
    } else {
      const { writeReport } = await import('../../pages/report/report.ts');
      const runs = (await import('../../load/sources.ts')).chosenRuns(args);
      files = await writeReport(runs, { ...args, out: args.figures === undefined ? out : args.out });
    }
    if (files.length === 0) console.error('These results have no figure to draw.');
    for (const file of files) console.log(printableLines(file));
  },
});

const replayCommand = defineCommand({
  command: 'replay <source> [inputs..]',
  describe: "Write a page that plays an answer, or two side by side, or shows them in the contest's visualizer",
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
    for (const { label, status, score, reason, noPicture, inWindow } of sides) {
      console.error(printableLines(`${label}: ${status === 'ok' ? `score ${score}` : `${status}: ${reason}`}`));
      if (noPicture !== undefined) console.error(printableLines(noPicture));
      if (inWindow !== undefined) console.error(printableLines(`Open it with: ${inWindow}`));
    }
    console.log(printableLines(args.out));
  },
});

const uiCommand = defineCommand({
  command: 'ui',
  describe: "Serve this project's versions, runs and cases to your browser",
  builder: (yargs) =>
    yargs.options({
      port: text(`The port on this machine; 0 takes a free one (default: ${UI_PORT}, or else a free one)`),
    }),
  async handler(args) {
    const [{ serve }, { parseWhole }] = await Promise.all([
      import('../../pages/ui/server.ts'),
      import('../../core/values.ts'),
    ]);
    const { address, close } = await serve(
      args.port === undefined ? [UI_PORT, 0] : [parseWhole('--port', args.port, 0, 65_535)],
    );
    const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
    console.log(address);
    console.error('Open this address. Ctrl-C ends the server, and leaves every run alone.');
    await stopped;
    close();
  },
});

export const PAGE_COMMANDS = [uiCommand, reportCommand, replayCommand];
