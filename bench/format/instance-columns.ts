import type { Cell } from '../core/csv.ts';
import { figureAmong, timeText } from '../core/wording.ts';
import type { InstanceCell, InstanceTable } from '../stats/instances.ts';
import { type Column, columnMaker, ifSet, leftAligned } from './columns.ts';

/** The header, and a row for each case and strategy. */
export function instanceCells({ strategies, rows }: InstanceTable): Cell[][] {
  const columns: Record<string, (cell: InstanceCell) => Cell> = {
    jobs: (cell) => cell.jobs,
    failures: (cell) => cell.failures,
    best: ({ best, exactBest }) => (exactBest === undefined || exactBest.includes('e') ? best : BigInt(exactBest)),
    mean: (cell) => cell.mean,
    sd: (cell) => cell.deviation,
    mean_ms: (cell) => cell.meanMs,
    gap: (cell) => cell.gap,
    hits: (cell) => cell.hits,
    has_best_score: (cell) => cell.hasBestScore,
    has_best_mean: (cell) => cell.hasBestMean,
  };
  return [
    ['case', 'best_known', 'strategy', ...Object.keys(columns)],
    ...rows.flatMap((row) =>
      row.cells.map((cell, index) => [
        row.case,
        row.bestKnown,
        strategies[index],
        ...Object.values(columns).map((of) => of(cell)),
      ]),
    ),
  ];
}

/** One decimal more than whole scores have, and for others enough to keep six digits. */
function scoreText(values: (number | undefined)[], isMean: boolean): (value: number) => string {
  const sizes = values.filter((value) => value !== undefined).map(Math.abs);
  const largest = Math.max(...sizes);
  if (!(largest >= 1e-3 && largest < 1e15)) return figureAmong(values);
  const decimals = sizes.every(Number.isInteger) ? Number(isMean) : Math.max(1, 5 - Math.floor(Math.log10(largest)));
  return new Intl.NumberFormat('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals }).format;
}

/** The cases down the side, and a group of columns for each strategy. Without repeats, one score stands for three. */
export function instanceColumns({ strategies, rows: plain }: InstanceTable): Column[] {
  const hasRepeats = plain.some(({ cells }) => cells.some(({ jobs }) => jobs > 1));
  // Cases differ in size, so each row gets the decimals that suit it.
  const rows = plain.map((row) => {
    const scores = [row.bestKnown, ...row.cells.map(({ best }) => best)];
    return { ...row, text: scoreText(scores, false), meanText: scoreText(scores, true) };
  });
  const column = columnMaker(rows);
  const groups = strategies.flatMap((group, index) => {
    const bold = (key: 'hasBestScore' | 'hasBestMean'): boolean[] =>
      rows.map(({ cells }) => strategies.length > 1 && cells[index][key]);
    const best = column(
      hasRepeats ? 'best' : 'score',
      ({ cells, text }) => cells[index].exactBest ?? ifSet(cells[index].best, text) ?? 'failed',
    );
    const hasFailures = rows.some(({ cells }) => cells[index].failures > 0);
    const ofRepeats = [
      { ...column('mean', ({ cells, meanText }) => ifSet(cells[index].mean, meanText)), bold: bold('hasBestMean') },
      column('sd', ({ cells, meanText }) => ifSet(cells[index].deviation, meanText)),
      ...(hasFailures ? [column('failed', ({ cells }) => String(cells[index].failures))] : []),
    ];
    const time = column('time', ({ cells }) => ifSet(cells[index].meanMs, timeText));
    return [{ ...best, bold: bold('hasBestScore') }, ...(hasRepeats ? ofRepeats : []), time].map((one) => ({
      ...one,
      group,
    }));
  });
  return [
    leftAligned(column('case', (row) => row.case)),
    column('best known', (row) => ifSet(row.bestKnown, row.text)),
    ...groups,
  ];
}
