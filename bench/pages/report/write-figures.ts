// Writes a report's figures as files, with no browser: Plot draws into a document that linkedom provides.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from 'linkedom';
import { InputError } from '../../../problems/input-error.ts';
import { type Cell, toCsv } from '../../core/csv.ts';
import { printable } from '../../core/printable.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { RUN_FILES } from '../../core/result.ts';
import { within } from '../../core/text.ts';
import { instanceCells } from '../../format/instance-columns.ts';
import { formatInstances } from '../../format/instances.ts';
import { compare } from '../../stats/compare.ts';
import { leaderboard } from '../../stats/leaderboard.ts';
import type { ResultSet, RunRecord } from '../../stats/result-set.ts';
import type { Contents, FigureChoices } from './contents.ts';
import { budgetFigure } from './figures/budget.ts';
import { differencesFigure } from './figures/differences.ts';
import type { Figure } from './figures/figure.ts';
import { heatMapFigure } from './figures/heat-map.ts';
import { leaderboardFigure } from './figures/leaderboard.ts';
import { paperFigures, paperTable } from './figures/paper.ts';
import { type Drafting, SVG_START, standaloneSvg } from './figures/standalone.ts';
import { studyFigures } from './figures/study-figures.ts';
import { timeFigure } from './figures/time.ts';

const OWN_FILE =
  /^((leaderboard|heat-map|differences|budget|time|time-to-target|convergence|ecdf|profile|ranks|study\d*-(validation|progress|effects|ablation)(-class\d+)?)\.svg|instances\.tex)$/;
const TEX_START = '% Written by stratbench\n';

/** A figure or a table as a file that bears our mark, and the data to go beside it. */
interface Exhibit {
  name: string;
  text(): string;
  rows(): Cell[][];
}

function exhibitsOf(figures: (Figure | undefined)[]): Exhibit[] {
  return figures
    .filter((figure) => figure !== undefined)
    .map((figure) => ({
      name: `${figure.name}.svg`,
      text: () => standaloneSvg(figure, drafting()),
      rows: figure.rows,
    }));
}

function batchExhibits(set: ResultSet, { baseline, by, pair, target }: FigureChoices): Exhibit[] {
  const board = leaderboard(set, { baseline });
  const comparison = compare(set, { baseline });
  // The page prints these above its figures. Files that go without it must not go without them.
  for (const note of board.notes) console.error(`Note: ${printable(note)}`);
  const figures = exhibitsOf([
    leaderboardFigure(board),
    heatMapFigure(set, { by, baseline }),
    differencesFigure(set, { pair, comparison }),
    budgetFigure(board),
    timeFigure(set, board),
    ...paperFigures(set, comparison, target),
  ]);
  const table = paperTable(set, board);
  if (table === undefined) return figures;
  const text = (): string => TEX_START + formatInstances(table, 'latex');
  return [...figures, { name: 'instances.tex', text, rows: () => instanceCells(table) }];
}

function drafting(): Drafting {
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;
  return { document, serialize: (svg) => svg.outerHTML };
}

const csvBeside = (file: string): string => file.replace(/\w+$/, 'csv');

function isOurs(file: string): boolean {
  return existsSync(file) && readFileSync(file, 'utf8').startsWith(file.endsWith('.tex') ? TEX_START : SVG_START);
}

function isInput(csv: string, inputs: RunRecord[]): boolean {
  return existsSync(csv) && inputs.some(({ file }) => existsSync(file) && realpathSync(file) === realpathSync(csv));
}

/** Figures of other results would pass for these. One that the user has renamed is theirs, and stays. */
function removeEarlier(folder: string, written: string[], inputs: RunRecord[]): void {
  for (const name of readdirSync(folder).filter((file) => OWN_FILE.test(file))) {
    const file = join(folder, name);
    if (written.includes(file) || !isOurs(file)) continue;
    if (!isInput(csvBeside(file), inputs)) rmSync(csvBeside(file), { force: true });
    rmSync(file);
  }
}

/** A CSV file can't carry a mark, so it counts as an earlier figure's only beside that figure. */
function requireReplaceable(marked: string, inputs: RunRecord[]): void {
  const csv = csvBeside(marked);
  if (isInput(csv, inputs)) throw new InputError(`${csv} is also an input; choose another --figures`);
  if (isOurs(marked)) return;
  const taken = [marked, csv].find((file) => existsSync(file));
  if (taken !== undefined)
    throw new InputError(`${taken} is not a figure that stratbench drew; choose another --figures`);
}

/** A run has a leaderboard.csv of its own. */
export function requireNoRunIn(folder: string): void {
  if (!existsSync(join(folder, RUN_FILES.manifest))) return;
  throw new InputError(
    `${folder} holds a run's own files; choose another --figures, such as ${join(folder, 'figures')}`,
  );
}

/** Writes each figure as NAME.svg, or a table as NAME.tex, with NAME.csv, and returns the files. Earlier figures go, and no other file. */
export function writeFigures({ set, choices, studies, runs }: Contents, folder: string): string[] {
  requireNoRunIn(folder);
  const ofStudies = studies.flatMap(({ summary }, index) => {
    const { validation, classes } = studyFigures(summary, index);
    return [validation, ...classes.flatMap((figures) => Object.values(figures))];
  });
  const exhibits = [...(set === undefined ? [] : batchExhibits(set, choices)), ...exhibitsOf(ofStudies)];
  const files = exhibits.map(({ name }) => join(folder, name));
  const writing = (write: () => void): void => within(`cannot write to ${folder}`, write);
  writing(() => {
    for (const file of files) requireReplaceable(file, runs);
    mkdirSync(folder, { recursive: true });
  });
  for (const [index, exhibit] of exhibits.entries()) {
    const [text, data] = [exhibit.text(), toCsv(exhibit.rows())];
    writing(() => {
      replaceFile(files[index], text);
      replaceFile(csvBeside(files[index]), data);
    });
  }
  writing(() => removeEarlier(folder, files, runs));
  return files.flatMap((file) => [file, csvBeside(file)]);
}
