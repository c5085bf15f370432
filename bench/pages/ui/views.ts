// The data of each view.
import { setTimeout } from 'node:timers/promises';
import { sum } from 'd3-array';
import { InputError } from '../../../problems/input-error.ts';
import { type Entry, type History, leagueOf } from '../../batch/history.ts';
import { shareText } from '../../batch/job-rows.ts';
import { chooseEntry } from '../../batch/losses.ts';
import { diffVersions } from '../../batch/sources.ts';
import { formatDuration } from '../../core/values.ts';
import { openSources } from '../../load/sources.ts';
import type { NamedVariant } from '../../stats/result-set.ts';
import type { KnownRun } from '../../store/known-runs.ts';
import { plainLabelOf, versionsIn } from '../../store/versions.ts';
import type { Contents } from '../report/contents.ts';
import { type GatherOptions, gather } from '../report/gather.ts';
import type { CompareData, Route, RunData, VersionData, VersionRow, VersionsData, ViewData } from './data.ts';
import type { Project } from './project.ts';

const PATIENCE_MS = 200;

const budgetOf = ({ budget = 0, work }: Entry): string =>
  work === undefined ? formatDuration(budget) : `work=${work}`;
const idOf = (entry: Entry): string => `${entry.version.name}@${budgetOf(entry)}`;

/** In the order of the history's entries. */
function versionRows({ entries, problem }: History): VersionRow[] {
  return entries.map((entry) => {
    const { version, cases, mean, relative, failures, maxMs } = entry;
    const isCurrent = entry.rules === problem?.code;
    return {
      ...{ id: idOf(entry), name: version.name, strategy: plainLabelOf(version.variant), budget: budgetOf(entry) },
      ...{ startedAt: version.manifest.startedAt, note: version.note, cases, mean, failures, maxMs },
      ...(isCurrent &&
        entry.strength !== undefined && { relative, relativeText: (entry.rank ? '' : '~') + shareText(relative) }),
      rank: isCurrent ? entry.rank : undefined,
      bests: isCurrent ? sum(entry.cells.values(), (cell) => Number(cell.relative > 1 - 1e-12)) : undefined,
    };
  });
}

/** By its id, or by a version's name alone. */
function findEntry(history: History, id: string | undefined): Entry {
  return history.entries.findLast((entry) => idOf(entry) === id) ?? chooseEntry(history, id);
}

/** A report's contents, with the best ever on each of its cases. */
async function contentsOf(runs: KnownRun[], history: History, options: GatherOptions = {}): Promise<Contents> {
  const contents = await gather(openSources(runs.map(({ folder }) => folder)), options);
  const all = history.recordsUnder(runs[0].manifest.problem.code);
  const records = (contents.set?.cases.input ?? []).flatMap((input) => {
    const record = all.get(input ?? '');
    return record === undefined ? [] : [[input, { score: record.score, holder: record.entry.version.name }]];
  });
  return { ...contents, isServed: true, records: Object.fromEntries(records) };
}

/** The results of one version or two, under short names: the view's heading has their notes. The first is its subject. */
async function contentsOfEntries(entries: Entry[], history: History): Promise<Contents> {
  const entryOf = ({ version, budget, work }: NamedVariant): Entry | undefined =>
    entries.find(
      (entry) => entry.version.variant.version === version && entry.budget === budget && entry.work === work,
    );
  const hasBudgets = entries.some((entry) => budgetOf(entry) !== budgetOf(entries[0]));
  const nameOf = (entry: Entry): string =>
    `${plainLabelOf(entry.version.variant)}@${hasBudgets ? idOf(entry) : entry.version.name}`;
  // A run that only reused a baseline's jobs adds nothing.
  const added = entries.flatMap(({ runs }) => runs.filter(({ jobs }) => jobs > 0));
  const runs = [...new Map(added.map((run) => [run.folder, run])).values()];
  const contents = await contentsOf(runs, history, { only: (strategy) => entryOf(strategy) !== undefined });
  const strategies = contents.set?.strategies ?? [];
  // One version may have played under two labels, which then keep their own names.
  if (strategies.length === entries.length) for (const one of strategies) one.name = nameOf(entryOf(one) as Entry);
  return { ...contents, choices: { pair: entries.map(nameOf) } };
}

async function runData(project: Project, folder: string | undefined): Promise<RunData> {
  const run = project.run(folder);
  const history = await project.history(run.manifest.problem.name, false);
  return { view: 'run', run: await project.rowOf(run), contents: await contentsOf([run], history) };
}

function neighbours({ entries }: History, entry: Entry): { previous?: Entry; best?: Entry } {
  const league = entries.filter((other) => leagueOf(other) === leagueOf(entry));
  return {
    previous: league[league.indexOf(entry) - 1],
    best: entry.rank === 1 ? undefined : league.find(({ rank }) => rank === 1),
  };
}

async function versionData(history: History, id: string | undefined): Promise<VersionData> {
  const entry = findEntry(history, id);
  const { previous, best } = neighbours(history, entry);
  const versions = versionRows(history);
  return {
    view: 'version',
    versions,
    version: versions[history.entries.indexOf(entry)],
    previous: previous && idOf(previous),
    best: best && idOf(best),
    contents: await contentsOfEntries([entry], history),
  };
}

async function compareData(history: History, route: Route): Promise<CompareData> {
  const after = findEntry(history, route.to);
  const before =
    route.from === undefined
      ? (neighbours(history, after).previous ?? history.entries[0])
      : findEntry(history, route.from);
  const versions = versionRows(history);
  const [from, to] = [before, after].map((entry) => versions[history.entries.indexOf(entry)]);
  const data = { view: 'compare', versions, from, to, diff: diffVersions(before.version, after.version) } as const;
  if (before === after) return { ...data, obstacle: 'A verdict needs two versions.' };
  if (before.rules !== after.rules) {
    return {
      ...data,
      obstacle: 'The judge or the config changed between these two, so their scores are not compared.',
    };
  }
  return { ...data, contents: await contentsOfEntries([after, before], history) };
}

/** What the manifests alone say of the versions. */
function pendingVersions(runs: KnownRun[]): VersionsData {
  const batches = runs.filter(({ manifest }) => manifest.kind === 'batch').reverse();
  const versions = versionsIn(batches).map(({ name, variant, manifest: { startedAt }, note }) => {
    return { id: name, name, strategy: plainLabelOf(variant), budget: '', startedAt, note };
  });
  return { view: 'versions', versions, notes: [], isPending: true };
}

/** Without the history's cache, reading all results takes seconds. A reply that `isUrgent` does not wait for that. */
export async function viewData(
  project: Project,
  route: Route,
  problem: string | undefined,
  isUrgent = false,
): Promise<ViewData> {
  const own = project.runs.filter(({ manifest }) => manifest.problem.name === problem);
  const hasOnlyStudies = own.length > 0 && own.every(({ manifest }) => manifest.kind === 'study');
  const { view = hasOnlyStudies ? 'runs' : 'versions' } = route;
  if (view === 'run') return runData(project, route.run);
  if (view === 'runs') {
    const runs = [];
    for (const run of own) runs.push(await project.rowOf(run));
    return { view, runs };
  }
  if (problem === undefined) return { view: 'versions', versions: [], notes: [] };
  const reading = project.history(problem, true);
  const history = await (isUrgent && view === 'versions' ? Promise.race([reading, setTimeout(PATIENCE_MS)]) : reading);
  if (history === undefined) return pendingVersions(own);
  if (view === 'versions')
    return { view, better: history.problem?.better, versions: versionRows(history), notes: history.notes };
  if (view === 'version') return versionData(history, route.version);
  if (view === 'compare') return compareData(history, route);
  throw new InputError(`there is no view ${view}`);
}
