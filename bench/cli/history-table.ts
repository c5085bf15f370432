// The work of `history`.
import { resolve } from 'node:path';
import { group } from 'd3-array';
import { type Entry, type History, loadHistory } from '../batch/history.ts';
import { shareText } from '../batch/job-rows.ts';
import { formatDuration } from '../core/values.ts';
import { counted, listed, timeText, whole } from '../core/wording.ts';
import { type Block, render } from '../format/blocks.ts';
import { columnMaker, figureColumn, ifSet, leftAligned } from '../format/columns.ts';
import type { Format } from '../format/formats.ts';
import { knownRuns } from '../store/known-runs.ts';
import { plainLabelOf, type Version, versionNamed } from '../store/versions.ts';

/** A version that only a study has played has no entry. */
type Row = Partial<Entry> & { version: Version };

function isOf(version: Version, strategy: string): boolean {
  const { label, source } = version.variant;
  const isSource = source.kind === 'file' ? source.file === resolve(strategy) : source.name === strategy;
  return isSource || label === strategy || versionNamed([version], strategy) !== undefined;
}

export function budgetText({ budget, work }: Partial<Entry>): string | undefined {
  return work === undefined ? ifSet(budget, formatDuration) : `work ${work}`;
}

function localTime(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(5, 16).replace('T', ' ');
}

function recordOf(row: Row): Record<string, string | number | undefined> {
  const { version, budget, work, cases, mean, relative, rank, failures, maxMs } = row;
  const { name, variant, manifest, note, folder } = version;
  return {
    name,
    version: variant.version,
    strategy: plainLabelOf(variant),
    first_run: manifest.startedAt,
    budget,
    work,
    cases,
    mean_score: mean,
    relative,
    rank,
    failures,
    max_ms: maxMs,
    note,
    folder,
  };
}

function unplayedNote({ folder, manifest }: Version): string {
  return `${manifest.kind === 'study' ? 'tuned' : 'no results'} in ${folder}`;
}

/** For each version that differs from an earlier one only in the problem's rules or memory limit, that one. */
function originalsIn(versions: readonly Version[]): Map<Version, Version> {
  const twins = group(versions, ({ variant: { ownCode, version, params, presets, watched } }) =>
    JSON.stringify([ownCode ?? version, Object.entries(params).sort(), presets, Object.values(watched)]),
  );
  return new Map([...twins.values()].flatMap(([first, ...later]) => later.map((twin) => [twin, first])));
}

function blocksOf(rows: Row[], { problem, versions, records, notes }: History): Block[] {
  const column = columnMaker(rows);
  const originals = originalsIn(versions);
  const isCurrent = ({ rules }: Row): boolean => rules === problem?.code;
  const budgets = new Set(rows.flatMap((row) => budgetText(row) ?? []));
  const namesOf = (some: Row[]): string => listed([...new Set(some.map(({ version }) => version.name))]);
  const unranked = rows.filter((row) => isCurrent(row) && row.rank === undefined);
  const outdated = rows.filter((row) => row.rules !== undefined && !isCurrent(row));
  const relative = (row: Row): string | undefined =>
    isCurrent(row) && row.strength !== undefined ? `${row.rank ? '' : '~'}${shareText(row.relative ?? 0)}` : undefined;
  const columns = [
    leftAligned(column('version', ({ version }) => `${version.name} ${version.variant.version}`)),
    leftAligned(column('first run', ({ version }) => localTime(version.manifest.startedAt))),
    leftAligned(column('strategy', ({ version }) => plainLabelOf(version.variant))),
    leftAligned(column('same as', ({ version }) => originals.get(version)?.name)),
    column('budget', (row) => (budgets.size > 1 ? budgetText(row) : undefined)),
    column('cases', ({ cases }) => ifSet(cases, whole)),
    figureColumn(
      'mean',
      rows.map(({ mean }) => mean),
    ),
    column('relative', relative),
    column('rank', (row) => (isCurrent(row) ? ifSet(row.rank, String) : undefined)),
    column('failed', ({ failures }) => ifSet(failures, whole)),
    column('max time', ({ maxMs }) => ifSet(maxMs, timeText)),
    leftAligned(column('note', ({ version, cases }) => version.note ?? (cases ? undefined : unplayedNote(version)))),
  ];
  const hasOtherCases = rows.some((row) => isCurrent(row) && row.cases !== records.size);
  const remarks = [
    `Relative is the share of the best ever on each case${hasOtherCases ? '. Unlike the mean, it allows for which cases were played' : ''}.`,
    ...(rows.some(({ failures }) => failures)
      ? ['The mean leaves out failed jobs; relative and rank count them.']
      : []),
    ...(budgets.size > 1 ? ['Each budget has its own ranking.'] : []),
    ...(unranked.length > 0 ? [`Not ranked, sharing too few cases with the others: ${namesOf(unranked)}.`] : []),
    ...(outdated.length > 0 ? [`Not ranked, scored by an earlier judge or config: ${namesOf(outdated)}.`] : []),
    ...notes,
  ];
  const facts = [counted(records.size, 'case'), ...(budgets.size === 1 ? budgets : []), `${problem?.better} is better`];
  return [{ lines: [`${problem?.name}: ${facts.join(', ')}`] }, { columns }, { lines: remarks }];
}

function noneText({ versions }: History, asked: string): string {
  const names =
    versions.length > 0
      ? versions.map(({ variant }) => plainLabelOf(variant))
      : knownRuns().map(({ manifest }) => manifest.problem.name);
  const others = names.length > 0 ? ` There are runs of ${listed([...new Set(names)])}.` : '';
  return `No batch of ${asked} was run from this folder.${others}`;
}

/** The versions, oldest first, with a row for each budget that they played under. */
export async function historyTable(problem: string, strategy: string | undefined, format: Format): Promise<string> {
  const history = await loadHistory(problem);
  const entries = group(history.entries, ({ version }) => version);
  const rows = history.versions
    .filter((version) => strategy === undefined || isOf(version, strategy))
    .flatMap((version): Row[] => entries.get(version) ?? [{ version }]);
  const records = rows.map(recordOf);
  return render(format, {
    data: records,
    rows: () => [Object.keys(records[0] ?? {}), ...records.map(Object.values)],
    blocks: () => (rows.length === 0 ? [{ lines: [noneText(history, strategy ?? problem)] }] : blocksOf(rows, history)),
  });
}
