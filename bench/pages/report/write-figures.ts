// Writes a report's figures as files, with no browser: Plot draws into a document that linkedom provides.
import { existsSync, mkdirSync, readFileSync, realpathSync } from 'node:fs';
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
import { type Drafting, SVG_START, standaloneSvg } from './figures/standalone.ts';
import { studyFigures } from './figures/study-figures.ts';
import { timeFigure } from './figures/time.ts';

function batchFigures(set: ResultSet, { baseline, by, pair }: FigureChoices): (Figure | undefined)[] {
  const board = leaderboard(set, { baseline });
  return [
    leaderboardFigure(board),
    heatMapFigure(set, { by, baseline }),
    differencesFigure(set, { pair, comparison: compare(set, { baseline }) }),
    budgetFigure(board),
    timeFigure(set, board),
  ];
}

function drafting(): Drafting {
  const document = new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;
  return { document, serialize: (svg) => svg.outerHTML };
}

/** A CSV file can't carry a mark, so it counts as an earlier figure's only beside that figure. */
function requireReplaceable(svg: string, csv: string, inputs: RunRecord[]): void {
  if (existsSync(csv) && inputs.some(({ file }) => existsSync(file) && realpathSync(file) === realpathSync(csv))) {
    throw new InputError(`${csv} is also an input; choose another --figures`);
  }
  if (existsSync(svg) && readFileSync(svg, 'utf8').startsWith(SVG_START)) return;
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

/** Writes each figure as NAME.svg and NAME.csv, and returns the files. Only earlier figures are replaced. */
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
  return figures.flatMap(({ svg, csv }) => [svg, csv]);
}
