// What both the terminal and the report say of a study. It runs in the browser too.
import type { ParamValues } from '../../../strategies/params.ts';
import { commandLine } from '../../core/command-line.ts';
import { formatDuration } from '../../core/values.ts';
import { counted, timeText, whole } from '../../core/wording.ts';
import { type Column, columnMaker, leftAligned } from '../../format/columns.ts';
import type { Estimate } from '../../stats/interval.ts';
import type { Axis } from '../axis.ts';
import { percent } from './statement.ts';
import type { ClassSummary, Effect, StudySummary } from './summary.ts';

const MAX_CHANGES_NAMED = 4;
const MOST_OF_GAIN = 0.8;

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
      column(title, ({ axis }) => String(leader?.[axis.name] ?? 'inactive')),
      column('importance', ({ importance, isClear, isInactive }) => {
        if (isInactive) return undefined;
        return isClear ? `${whole(100 * importance)}%` : 'unclear';
      }),
      column('worst to best', ({ swing, isClear }) => (isClear ? percent(swing) : undefined)),
    ],
  };
}

/** `name=value` for each, as a shell takes them. */
function settingText(params: ParamValues): string {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${commandLine([String(value)])}`)
    .join(' ');
}

/** The whole chosen setting, to be typed. A strategy's file that is not given is left out. */
export function settingLine({ environment }: StudySummary, { setting }: ClassSummary): string {
  return settingText(Object.fromEntries(Object.entries(setting).filter(([, value]) => environment || value !== '')));
}

export function ablationTable({ ablation }: ClassSummary): { columns: Column[] } {
  const column = columnMaker(ablation?.steps ?? []);
  const interval = ({ mean, low = mean, high = mean }: Estimate): string => `${percent(low)} to ${percent(high)}`;
  const text = (changes: ParamValues): string => {
    const count = Object.keys(changes).length;
    return count > MAX_CHANGES_NAMED ? counted(count, 'more change') : settingText(changes);
  };
  return {
    columns: [
      leftAligned(column(`ablation, on ${counted(ablation?.cases ?? 0, 'case')}`, ({ changes }) => text(changes))),
      column('adds', ({ step }) => percent(step.mean)),
      column('95% interval', ({ step }) => interval(step)),
      column('over the defaults', ({ total }) => percent(total.mean)),
    ],
  };
}

/** The fewest first steps of the ablation that give most of a proved gain. */
function sourceOfGain({ ablation, verdict }: ClassSummary): string[] {
  const steps = verdict?.outcome === 'better' ? (ablation?.steps ?? []) : [];
  const gain = steps.at(-1)?.total.mean ?? 0;
  const last = steps.findIndex(({ total }) => total.mean >= MOST_OF_GAIN * gain);
  const first = steps.slice(0, last + 1);
  if (gain <= 0 || last === steps.length - 1 || !first.every(({ step }) => (step.low ?? 0) > 0)) return [];
  const changes = settingText(Object.assign({}, ...first.map(({ changes }) => changes)));
  return [
    `Most of the gain comes from ${changes}: ${percent(steps[last].total.mean)} of ${percent(gain)} in the ablation.`,
  ];
}

export function findings(part: ClassSummary): string[] {
  return [...effectFindings(part), ...sourceOfGain(part)];
}

function effectFindings({ effects, leader }: ClassSummary): string[] {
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
