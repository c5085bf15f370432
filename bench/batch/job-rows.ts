// A line for each job as it ends, with its score against the best that the project has had on its case.
import type { Reporter } from '../core/reporter.ts';
import type { Result } from '../core/result.ts';
import { figure, timeText } from '../core/wording.ts';
import { gainOf } from '../stats/normalize.ts';
import type { RunFolder } from '../store/run-folder.ts';
import { loadHistory, shareOfBest } from './history.ts';

/** More rows than this would only scroll past. */
const MAX_ROWS = 5000;
const WIDTHS = [10, 15, 15, 9, 9];

export function shareText(share: number): string {
  const text = (100 * share).toFixed(2);
  // Only the best ever itself reads as all of it.
  return `${text === '100.00' && share < 1 - 1e-12 ? '99.99' : text}%`;
}

function line(cells: string[], remark: string): string {
  return `${cells.map((cell, index) => cell.padStart(WIDTHS[index])).join(' ')}  ${remark}`.trimEnd();
}

/** Undefined if no rows are shown. A baseline's jobs get none. */
export async function jobRows(
  { manifest }: RunFolder,
  reporter: Reporter,
  planned: number,
): Promise<((result: Result, variant: number) => void) | undefined> {
  if (reporter.row === undefined || planned > MAX_ROWS) return undefined;
  const { problem, strategies, against } = manifest;
  const subjects = strategies.length - Number(against !== undefined);
  const earlier = (await loadHistory(problem.name)).recordsUnder(problem.code);
  const records = new Map([...earlier].map(([input, { score }]) => [input, score]));
  reporter.row(line(['case', 'score', 'best ever', 'of best', 'time'], ''));
  return (result, variant) => {
    const best = records.get(result.input ?? '');
    const score = result.status === 'ok' ? result.score : Number.NaN;
    const isRecord = best !== undefined && gainOf(score, problem.better) > gainOf(best, problem.better);
    if (isRecord && !result.isStarved) records.set(result.input ?? '', score);
    if (variant === against && subjects > 0) return;
    const share =
      best && (isRecord ? 1 / shareOfBest(best, score, problem.better) : shareOfBest(score, best, problem.better));
    const cells = [
      result.case,
      result.status === 'ok' ? (result.exactScore ?? figure(score)) : result.status,
      best === undefined ? '' : figure(best),
      share === undefined || best === 0 || !Number.isFinite(share) ? '' : shareText(share),
      timeText(result.ms ?? 0),
    ];
    reporter.row?.(line(cells, `${subjects > 1 ? `${result.strategy} ` : ''}${isRecord ? '* record' : ''}`));
  };
}
