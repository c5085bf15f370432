import { groups, sort, sum } from 'd3-array';
import { printable } from '../../../core/printable.ts';
import { STATUSES } from '../../../core/result.ts';
import { counted, timeText, whole } from '../../../core/wording.ts';
import { OK, type ResultSet } from '../../../stats/result-set.ts';
import { commandBox } from '../../page/command.ts';
import { type Child, element } from '../../page/element.ts';
import type { Contents, FailureKind, FailureLog } from '../contents.ts';
import { addressOf, jobCommand } from '../job-address.ts';
import { cardHeading } from './card.ts';
import { fold } from './controls.ts';
import { replayOffer } from './job-links.ts';

/** Of each strategy and status, this many are listed, or all that have a log. */
const MIN_LISTED = 20;
/** With no more failures than this, their lists are not folded. */
const MAX_UNFOLDED = 6;
/** Rarer kinds of failure than these are folded away together. */
const MAX_KINDS = 12;
const SOME_LOGS = 'This page does not hold every log. For a run that kept them, stratbench log prints any.';

function entry(contents: Contents, { job, ms, reason, log, repeat }: FailureLog): HTMLElement {
  const name = `case ${job.case}${job.repeat > 0 ? `, repeat ${job.repeat}` : ''}${ms === undefined ? '' : `, after ${timeText(ms)}`}`;
  const summary = [
    printable(name),
    reason !== undefined && element('span', { class: 'muted' }, ` · ${printable(reason)}`),
  ];
  if (job.run === undefined) return element('p', {}, ...summary);
  const strategies = contents.set?.strategies ?? [];
  return fold(Object.values(job).join(' '), summary, () => [
    !!log && element('pre', {}, log),
    repeat === undefined ? commandBox('Log', jobCommand('log', job, strategies)) : commandBox('Repeat', repeat),
    replayOffer(contents, job, strategies),
  ]);
}

function kind(contents: Contents, { strategy, status, count, listed }: FailureKind, isUnfolded: boolean): HTMLElement {
  const reason = listed[0]?.reason;
  const summary = [
    element('span', { class: 'badge' }, status),
    element('strong', {}, printable(strategy)),
    ` on ${counted(count, 'job')}`,
    reason !== undefined && !isUnfolded && element('span', { class: 'muted' }, ` · ${printable(reason)}`),
  ];
  const entries = (): Child[] => [
    ...listed.map((failure) => entry(contents, failure)),
    count > listed.length && element('p', { class: 'muted' }, `${whole(count - listed.length)} not listed`),
  ];
  if (!isUnfolded) return fold(`${status} ${strategy}`, summary, entries);
  return element('div', {}, element('p', {}, ...summary), element('div', {}, ...entries()));
}

export function failuresCard(id: string, kinds: FailureKind[], contents: Contents): HTMLElement {
  const count = sum(kinds, (one) => one.count);
  const mostCommonFirst = sort(kinds, (one) => -one.count);
  const listing = (some: FailureKind[]): HTMLElement[] => some.map((one) => kind(contents, one, count <= MAX_UNFOLDED));
  const rare = mostCommonFirst.slice(MAX_KINDS);
  const logs = sum(kinds, ({ listed }) => listed.filter(({ log }) => log !== undefined).length);
  return element(
    'section',
    { id, class: 'card failures' },
    cardHeading(count === 0 ? 'Failures' : `Failures (${whole(count)})`),
    ...listing(mostCommonFirst.slice(0, MAX_KINDS)),
    rare.length > 0 && fold(`${id} rare`, [counted(rare.length, 'more kind')], () => listing(rare)),
    count === 0 && element('p', { class: 'muted' }, 'No job failed.'),
    logs < count && element('p', { class: 'muted' }, SOME_LOGS),
  );
}

/** The failed jobs of `kept`, a part of the set whose jobs `logs` is keyed by. */
export function failuresOf(kept: ResultSet, all: ResultSet, logs: Record<number, FailureLog>): FailureKind[] {
  const keyOf = (set: ResultSet, job: number): string => JSON.stringify(addressOf(set, job));
  const read = new Map(Object.entries(logs).map(([job, failure]) => [keyOf(all, Number(job)), failure]));
  const { status, strategy, ms } = kept.jobs;
  const failed = [...status.keys()].filter((job) => status[job] !== OK);
  return groups(failed, (job) => `${status[job]} ${strategy[job]}`).map(([, same]) => {
    const withLogs = same.flatMap((job) => read.get(keyOf(kept, job)) ?? []);
    const others = same
      .filter((job) => !read.has(keyOf(kept, job)))
      .slice(0, Math.max(0, MIN_LISTED - withLogs.length));
    return {
      strategy: kept.strategies[strategy[same[0]]].name,
      status: STATUSES[status[same[0]]],
      count: same.length,
      listed: [
        ...withLogs,
        ...others.map((job) => ({ job: addressOf(kept, job), ms: Number.isFinite(ms[job]) ? ms[job] : undefined })),
      ],
    };
  });
}
