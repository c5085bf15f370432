// A study for people to read.
import type { ParamValues } from '../../../strategies/params.ts';
import { formatDuration } from '../../input/values.ts';
import { commandLine } from '../../run/failure-note.ts';
import { type Block, columnMaker, ifSet, leftAligned, render } from '../../stats/format-blocks.ts';
import type { Format } from '../../stats/formats.ts';
import { counted, printable, timeText, whole } from '../../stats/words.ts';
import type { Axis } from '../space.ts';
import { assignments } from '../study/candidates.ts';
import { trialRows } from './files.ts';
import { percent } from './statement.ts';
import type { ClassSummary, Effect, StudySummary } from './summary.ts';

const TRIALS_SHOWN = 5;

function rangeOf(axis: Axis): string {
  return axis.kind === 'choice' ? axis.values.join(',') : `${axis.min}..${axis.max}${axis.log ? ':log' : ''}`;
}

function heading({ problem, strategy, state, jobs, failures, cause, elapsedMs, limits, classes }: StudySummary): Block {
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

function parameterTable({ effects, leader, verdict }: ClassSummary, defaults: ParamValues): Block {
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

function findings({ effects, leader }: ClassSummary): string[] {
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

function leadingTrials({ trials }: ClassSummary): Block {
  const leading = trials
    .filter(({ estimate }) => estimate !== undefined)
    .sort((one, other) => (other.estimate ?? 0) - (one.estimate ?? 0));
  const column = columnMaker(leading.slice(0, TRIALS_SHOWN));
  return {
    columns: [
      column('trial', ({ trial }) => String(trial)),
      column('estimate', ({ estimate }) => ifSet(estimate, percent)),
      column('jobs', ({ jobs }) => whole(jobs)),
      column('failed', ({ failures }) => (failures > 0 ? whole(failures) : undefined)),
      leftAligned(column('parameters', ({ params }) => assignments(params).join(' '))),
    ],
  };
}

function classBlocks(part: ClassSummary, { state, defaults }: StudySummary): Block[] {
  const hasResults = part.effects.length > 0;
  return [
    { lines: part.label === '' ? [] : [`Cases with ${part.label}`] },
    ...(hasResults && state === 'unfinished' ? [leadingTrials(part)] : []),
    ...(hasResults ? [parameterTable(part, defaults)] : []),
    { lines: state === 'failed' ? [] : [...findings(part), part.statement] },
  ];
}

/** The chosen parameters as environment assignments, one line a class, ready for a shell. */
function shellLines({ classes, environment }: StudySummary): string[] {
  return classes.map(({ label, chosen }) => {
    const words = Object.entries({ ...environment, ...chosen }).map(
      ([name, value]) => `${name}=${commandLine([String(value)])}`,
    );
    return printable(words.join(' ') + (label === '' ? '' : `  # ${label}`));
  });
}

/** As CSV it is the list of trials, and as JSON the summary itself. */
export function formatStudy(summary: StudySummary, format: Format = 'table'): string {
  const text = render(format, {
    data: summary,
    rows: () => trialRows(summary),
    blocks: () => [heading(summary), ...summary.classes.flatMap((part) => classBlocks(part, summary))],
  });
  // These lines are for pasting, so they are not wrapped.
  return format === 'table' && summary.state === 'finished' ? `${text}\n${shellLines(summary).join('\n')}\n` : text;
}
