// What both the terminal and the report say of a study. It runs in the browser too.
import type { ParamValues } from '../../../strategies/params.ts';
import { formatDuration } from '../../core/values.ts';
import { counted, timeText, whole } from '../../core/wording.ts';
import { type Column, columnMaker, leftAligned } from '../../format/columns.ts';
import type { Axis } from '../space.ts';
import { percent } from './statement.ts';
import type { ClassSummary, Effect, StudySummary } from './summary.ts';

function rangeOf(axis: Axis): string {
  return axis.kind === 'choice' ? axis.values.join(',') : `${axis.min}..${axis.max}${axis.log ? ':log' : ''}`;
}

export function heading({
  problem,
  strategy,
  state,
  jobs,
  failures,
  cause,
  elapsedMs,
  limits,
  classes,
}: StudySummary): { lines: string[] } {
  const isUnfinished = state === 'unfinished';
  const trials = classes.reduce((sum, part) => sum + part.trials.length, 0);
  const facts = [
    counted(trials, 'trial'),
    isUnfinished && limits.jobs ? `${whole(jobs)} of ${counted(limits.jobs, 'job')}` : counted(jobs, 'job'),
    timeText(elapsedMs) + (isUnfinished && limits.forMs ? ` of ${formatDuration(limits.forMs)}` : ''),
  ];
  const failed = `${counted(failures, 'job')} failed${cause === undefined ? '' : `; the first with ${cause}`}`;
  return {
    lines: [`${problem}: tuning ${strategy}, ${state}: ${facts.join(', ')}`, ...(failures > 0 ? [failed] : [])],
  };
}

export function parameterTable(
  { effects, leader, verdict }: ClassSummary,
  defaults: ParamValues,
): { columns: Column[] } {
  const column = columnMaker(effects);
  const title = verdict === undefined ? 'leader' : verdict.outcome === 'better' ? 'tuned' : 'challenger';
  return {
    columns: [
      leftAligned(column('parameter', ({ axis }) => axis.name)),
      leftAligned(column('range', ({ axis }) => rangeOf(axis))),
      column('default', ({ axis }) => String(defaults[axis.name])),
      column(title, ({ axis }) => String(leader?.[axis.name])),
      column('importance', ({ importance, isClear }) => (isClear ? `${whole(100 * importance)}%` : 'unclear')),
      column('worst to best', ({ swing, isClear }) => (isClear ? percent(swing) : undefined)),
    ],
  };
}

export function findings({ effects, leader }: ClassSummary): string[] {
  const names = (some: Effect[]): string => some.map(({ axis }) => axis.name).join(', ');
  const clear = effects.filter(({ isClear }) => isClear);
  if (clear.length === 0) return effects.length === 0 ? [] : ['No parameter has clearly mattered.'];
  const atEnd = clear.filter(
    ({ axis }) => axis.kind !== 'choice' && [axis.min, axis.max].includes(Number(leader?.[axis.name])),
  );
  return [
    `Parameters that mattered, the most first: ${names(clear)}.`,
    ...(atEnd.length > 0 ? [`Best at an end of the range, so a wider one may gain more: ${names(atEnd)}.`] : []),
  ];
}
