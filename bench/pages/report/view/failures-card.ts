import { groups, sort } from 'd3-array';
import { printable } from '../../../core/printable.ts';
import { STATUSES } from '../../../core/result.ts';
import { counted, timeText, whole } from '../../../core/wording.ts';
import { OK, type ResultSet } from '../../../stats/result-set.ts';
import { element } from '../../page/element.ts';
import type { FailureLog } from '../contents.ts';
import { cardHeading } from './card.ts';
import { fold } from './controls.ts';

/** Of each strategy and status, this many are listed, or all that have a log. */
const MIN_LISTED = 20;
/** With no more failures than this, their lists are not folded. */
const MAX_UNFOLDED = 6;
/** Rarer kinds of failure than these are folded away together. */
const MAX_KINDS = 12;
const SOME_LOGS = 'This page does not hold every log. For a run that kept them, stratbench log prints any.';

function entry(failure: FailureLog): HTMLElement {
  const { strategy, status, repeat, ms, reason, log } = failure;
  const job = `case ${failure.case}${repeat > 0 ? `, repeat ${repeat}` : ''}${ms === undefined ? '' : `, after ${timeText(ms)}`}`;
  const summary = [
    printable(job),
    reason !== undefined && element('span', { class: 'muted' }, ` · ${printable(reason)}`),
  ];
  if (!log) return element('p', {}, ...summary);
  return fold(JSON.stringify([strategy, status, failure.case, repeat]), summary, () => [element('pre', {}, log)]);
}

/** The failures of one strategy with one status. */
function kind(same: FailureLog[], isUnfolded: boolean): HTMLElement {
  const [{ strategy, status }] = same;
  const read = same.filter(({ log }) => log !== undefined);
  const listed = [
    ...read,
    ...same.filter(({ log }) => log === undefined).slice(0, Math.max(0, MIN_LISTED - read.length)),
  ];
  const more = same.length - listed.length;
  const summary = [
    element('span', { class: 'badge' }, status),
    element('strong', {}, printable(strategy)),
    ` on ${counted(same.length, 'job')}`,
    read[0]?.reason !== undefined &&
      !isUnfolded &&
      element('span', { class: 'muted' }, ` · ${printable(read[0].reason)}`),
  ];
  const entries = (): HTMLElement[] => [
    ...listed.map(entry),
    ...(more > 0 ? [element('p', { class: 'muted' }, `and ${whole(more)} more`)] : []),
  ];
  if (!isUnfolded) return fold(JSON.stringify([strategy, status]), summary, entries);
  return element('div', {}, element('p', {}, ...summary), element('div', {}, ...entries()));
}

/** `failures` are listed, of `count` in all. */
export function failuresCard(id: string, failures: FailureLog[], count: number = failures.length): HTMLElement {
  const kinds = groups(failures, ({ strategy, status }) => `${status} ${strategy}`).map(([, same]) => same);
  const mostCommonFirst = sort(kinds, (same) => -same.length);
  const listing = (some: FailureLog[][]): HTMLElement[] =>
    some.map((same) => kind(same, failures.length <= MAX_UNFOLDED));
  const rare = mostCommonFirst.slice(MAX_KINDS);
  const lacksLogs = count > failures.length || failures.some(({ log }) => log === undefined);
  return element(
    'section',
    { id, class: 'card failures' },
    cardHeading(count === 0 ? 'Failures' : `Failures (${whole(count)})`),
    ...listing(mostCommonFirst.slice(0, MAX_KINDS)),
    rare.length > 0 && fold(`${id} rare`, [counted(rare.length, 'more kind')], () => listing(rare)),
    count === 0 && element('p', { class: 'muted' }, 'No job failed.'),
    lacksLogs && element('p', { class: 'muted' }, SOME_LOGS),
  );
}

/** The failed jobs of `kept`, a part of the set whose jobs `logs` is keyed by. */
export function failuresOf(kept: ResultSet, all: ResultSet, logs: Record<number, FailureLog>): FailureLog[] {
  const keyOf = ({ jobs, strategies, cases }: ResultSet, job: number): string =>
    JSON.stringify([jobs.run[job], strategies[jobs.strategy[job]].name, cases.name[jobs.case[job]], jobs.repeat[job]]);
  const read = new Map(Object.entries(logs).map(([job, failure]) => [keyOf(all, Number(job)), failure]));
  const { jobs } = kept;
  return jobs.status.flatMap((status, job) => {
    if (status === OK) return [];
    return {
      ...read.get(keyOf(kept, job)),
      strategy: kept.strategies[jobs.strategy[job]].name,
      case: kept.cases.name[jobs.case[job]],
      repeat: jobs.repeat[job],
      status: STATUSES[status],
      ms: Number.isFinite(jobs.ms[job]) ? jobs.ms[job] : undefined,
    };
  });
}
