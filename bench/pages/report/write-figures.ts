// Writes a report's figures as files, with no browser: Plot draws into a document that linkedom provides.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from 'linkedom';
import { InputError } from '../../../problems/input-error.ts';
import { toCsv } from '../../core/csv.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { RUN_FILES } from '../../core/result.ts';
import { within } from '../../core/text.ts';
import { compare } from '../../stats/compare.ts';
import { leaderboard } from '../../stats/leaderboard.ts';
import type { ResultSet, RunRecord } from '../../stats/result-set.ts';
import type { Contents, FigureChoices } from './contents.ts';
import { budgetFigure } from './figures/budget.ts';
import { differencesFigure } from './figures/differences.ts';
import type { Figure } from './figures/figure.ts';
import { heatMapFigure } from './figures/heat-map.ts';
import { leaderboardFigure } from './figures/leaderboard.ts';
import { paperFigures } from './figures/paper.ts';
import { type Drafting, SVG_START, standaloneSvg } from './figures/standalone.ts';
import { studyFigures } from './figures/study-figures.ts';
import { timeFigure } from './figures/time.ts';

const FIGURE_FILE =
  /^(leaderboard|heat-map|differences|budget|time|time-to-target|convergence|ecdf|profile|ranks|study\d*-(validation|progress|effects|ablation)(-class\d+)?)\.svg$/;

function batchFigures(set: ResultSet, { baseline, by, pair, target }: FigureChoices): (Figure | undefined)[] {
  const board = leaderboard(set, { baseline });
  const comparison = compare(set, { baseline });
  return [
    leaderboardFigure(board),
    heatMapFigure(set, { by, baseline }),
    differencesFigure(set, { pair, comparison }),
    budgetFigure(board),
    timeFigure(set, board),
    ...paperFigures(set, comparison, target),
  ];
}

function drafting(): Drafting {
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;
  return { document, serialize: (svg) => svg.outerHTML };
}

const isOurs = (svg: string): boolean => existsSync(svg) && readFileSync(svg, 'utf8').startsWith(SVG_START);

function isInput(csv: string, inputs: RunRecord[]): boolean {
  return existsSync(csv) && inputs.some(({ file }) => existsSync(file) && realpathSync(file) === realpathSync(csv));
}

/** Figures of other results would pass for these. One that the user has renamed is theirs, and stays. */
function removeEarlier(folder: string, written: string[], inputs: RunRecord[]): void {
  for (const name of readdirSync(folder).filter((file) => FIGURE_FILE.test(file))) {
    const [svg, csv] = [join(folder, name), join(folder, name.replace(/svg$/, 'csv'))];
    if (written.includes(svg) || !isOurs(svg)) continue;
    if (!isInput(csv, inputs)) rmSync(csv, { force: true });
    rmSync(svg);
  }
}

/** A CSV file can't carry a mark, so it counts as an earlier figure's only beside that figure. */
function requireReplaceable(svg: string, csv: string, inputs: RunRecord[]): void {
  if (isInput(csv, inputs)) throw new InputError(`${csv} is also an input; choose another --figures`);
  if (isOurs(svg)) return;
  const taken = [svg, csv].find((file) => existsSync(file));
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

/** Writes each figure as NAME.svg and NAME.csv, and returns the files. Earlier figures go, and no other file. */
export function writeFigures({ set, choices, studies, runs }: Contents, folder: string): string[] {
  requireNoRunIn(folder);
  const ofStudies = studies.flatMap(({ summary }, index) => {
    const { validation, classes } = studyFigures(summary, index);
    return [validation, ...classes.flatMap(({ progress, effects }) => [progress, effects])];
  });
  const figures = [...(set === undefined ? [] : batchFigures(set, choices)), ...ofStudies]
    .filter((figure) => figure !== undefined)
    .map((figure) => ({ figure, svg: join(folder, `${figure.name}.svg`), csv: join(folder, `${figure.name}.csv`) }));
  const writing = (write: () => void): void => within(`cannot write to ${folder}`, write);
  writing(() => {
    for (const { svg, csv } of figures) requireReplaceable(svg, csv, runs);
    mkdirSync(folder, { recursive: true });
  });
  for (const { figure, svg, csv } of figures) {
    const [picture, data] = [standaloneSvg(figure, drafting()), toCsv(figure.rows())];
    writing(() => {
      replaceFile(svg, picture);
      replaceFile(csv, data);
    });
  }
  const written = figures.flatMap(({ svg, csv }) => [svg, csv]);
  writing(() => removeEarlier(folder, written, runs));
  return written;
}
