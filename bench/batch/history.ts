// What the project's batches say of its versions: how each did, how they rank, and the best ever on each case.
import { group, max, mean, sum } from 'd3-array';
import type { Direction } from '../../problems/problem.ts';
import type { ProblemRecord } from '../core/manifest.ts';
import { budgetColumns, identityOf, kindOf } from '../core/variant.ts';
import { counted } from '../core/wording.ts';
import { FULL_MARKS, gainOf, normalizeCase } from '../stats/normalize.ts';
import { ruleOf } from '../stats/objective.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { type IndexOptions, indexRuns, JOB, JOB_LENGTH, type RunIndex } from '../store/run-index.ts';
import { runsOf, type Version, versionsIn } from '../store/versions.ts';
import { rank } from './ranking.ts';

interface Job {
  /** NaN for a failure. */
  score: number;
  ms: number;
}

/** The jobs of one version on one case. A job that a later run reused counts once. */
export interface CaseRecord extends Job {
  /** Its jobs after the first. Most cells have none, and are cheap without the list. */
  more: Job[] | undefined;
  /** Its mean share of the best ever, from 0 to 1. */
  relative: number;
}

export function scoresOf(cell: CaseRecord): number[] {
  return cell.more === undefined ? [cell.score] : [cell, ...cell.more].map(({ score }) => score);
}

/** One version under one budget. */
export interface Entry {
  version: Version;
  budget?: number;
  work?: number;
  /** The hash of the judge's code. Scores under different rules are never set against each other. */
  rules: string;
  /** The batches that hold its results, the oldest first, with how many jobs they did not just reuse. */
  runs: (KnownRun & { jobs: number })[];
  /** By the hash of a case's text. */
  cells: Map<string, CaseRecord>;
  cases: number;
  /** The mean raw score, on those of its own cases that it did not fail. */
  mean?: number;
  /** The cases on which a job failed. */
  failures: number;
  maxMs: number;
  /** Its share of the best ever, from 0 to 1, corrected for the cases that it happened to play. */
  relative: number;
  /** The problem's objective, corrected likewise. Unset if it shares no case with a ranked version. */
  strength?: number;
  /** Among those of its rules and budget. Unset if it shares too few cases with them. */
  rank?: number;
}

/** The first job that reached the best score on a case. */
export interface BestEver {
  /** The case's name in that job's run. */
  case: string;
  input: string;
  score: number;
  entry: Entry;
  folder: string;
  /** The job's `strategy` column. */
  label: string;
  repeat: number;
  /** Whether it beat what earlier runs had. */
  isImprovement: boolean;
  /** Whether any other entry has a score on the case. */
  isContested: boolean;
}

export interface History {
  /** As the newest run has it. Unset if there is none. */
  problem?: ProblemRecord;
  /** In the order of their names, those of studies too. */
  versions: Version[];
  /** Likewise; only those with results. */
  entries: Entry[];
  /** The best ever on each case under today's rules, by the hash of its text. */
  records: Map<string, BestEver>;
  /** The same under any rules. */
  recordsUnder(rules: string): Map<string, BestEver>;
  index: RunIndex;
  notes: string[];
}

/** A score's share of the best, from 0 (as for NaN, a failure) to 1. */
export function shareOfBest(score: number, best: number | undefined, better: Direction): number {
  if (score > 0 && best !== undefined && best > 0)
    return Math.min(1, better === 'higher' ? score / best : best / score);
  return normalizeCase([score, best], { better })[0] / FULL_MARKS;
}

export function leagueOf({ rules, budget, work }: Pick<Entry, 'rules' | 'budget' | 'work'>): string {
  return `${rules} ${budget} ${work}`;
}

/** Gathers the jobs of one batch after another, the oldest first. */
class Gatherer {
  readonly entries = new Map<string, Entry>();
  private readonly records = new Map<string, Map<string, BestEver>>();
  private readonly versions: Map<string, Version>;
  private readonly index: RunIndex;

  constructor(versions: readonly Version[], index: RunIndex) {
    this.versions = new Map(versions.map((version) => [version.variant.version, version]));
    this.index = index;
  }

  recordsUnder(rules: string): Map<string, BestEver> {
    if (!this.records.has(rules)) this.records.set(rules, new Map());
    return this.records.get(rules) as Map<string, BestEver>;
  }

  add(run: KnownRun, jobs: Float64Array): void {
    const { folder, manifest } = run;
    const { better, code } = manifest.problem;
    const records = this.recordsUnder(code);
    const entries = manifest.strategies.map((_, variant) => this.entryOf(run, variant));
    const counts: (number | undefined)[] = entries.map(() => undefined);
    for (let at = 0; at < jobs.length; at += JOB_LENGTH) {
      const variant = jobs[at + JOB.variant];
      const score = jobs[at + JOB.score];
      const input = this.index.cases.input[jobs[at + JOB.case]];
      const entry = entries[variant];
      counts[variant] = (counts[variant] ?? 0) + Number(addJob(entry, input, score, jobs[at + JOB.ms]));
      const before = records.get(input);
      if (Number.isNaN(score)) continue;
      if (before) before.isContested ||= before.entry !== entry;
      if (before && gainOf(score, better) <= gainOf(before.score, better)) continue;
      records.set(input, {
        case: this.index.cases.name[jobs[at + JOB.case]],
        label: manifest.strategies[variant].label,
        repeat: jobs[at + JOB.repeat],
        isImprovement: before !== undefined && (before.folder !== folder || before.isImprovement),
        isContested: before?.isContested ?? false,
        ...{ input, score, entry, folder },
      });
    }
    for (const [variant, entry] of entries.entries()) {
      const count = counts[variant];
      if (count !== undefined) entry.runs.push({ folder, manifest, jobs: count });
    }
  }

  private entryOf({ manifest }: KnownRun, index: number): Entry {
    const variant = manifest.strategies[index];
    const rules = manifest.problem.code;
    const key = `${rules} ${kindOf(identityOf(variant))}`;
    const { budget, work } = budgetColumns(variant);
    const version = this.versions.get(variant.version) as Version;
    const entry: Entry = this.entries.get(key) ?? {
      version,
      budget,
      work,
      rules,
      runs: [],
      cells: new Map(),
      cases: 0,
      failures: 0,
      maxMs: 0,
      relative: 0,
    };
    this.entries.set(key, entry);
    return entry;
  }
}

function isJob(job: Job, score: number, ms: number): boolean {
  return job.ms === ms && Object.is(job.score, score);
}

/** False if the entry has the job already. */
function addJob(entry: Entry, input: string, score: number, ms: number): boolean {
  const cell = entry.cells.get(input);
  if (cell && (isJob(cell, score, ms) || cell.more?.some((job) => isJob(job, score, ms)))) return false;
  entry.maxMs = Math.max(entry.maxMs, ms);
  // A whole number as `relative` would have V8 lay out every cell anew when the share is set.
  if (cell === undefined) entry.cells.set(input, { score, ms, more: undefined, relative: Number.NaN });
  else {
    cell.more ??= [];
    cell.more.push({ score, ms });
  }
  return true;
}

function sumUp(entry: Entry, records: Map<string, BestEver>, better: Direction): void {
  let [total, solved] = [0, 0];
  entry.cells.forEach((cell, input) => {
    const best = records.get(input)?.score;
    const scores = cell.more && scoresOf(cell);
    const score = scores ? (mean(scores) ?? Number.NaN) : cell.score;
    cell.relative = scores
      ? (mean(scores, (one) => shareOfBest(one, best, better)) as number)
      : shareOfBest(score, best, better);
    if (scores ? scores.some(Number.isNaN) : Number.isNaN(score)) entry.failures++;
    if (Number.isNaN(score)) return;
    total += score;
    solved++;
  });
  entry.cases = entry.cells.size;
  entry.mean = solved > 0 ? total / solved : undefined;
}

export async function loadHistory(problem: string, options: IndexOptions = {}): Promise<History> {
  const runs = runsOf(problem);
  const batches = runs.filter(({ manifest }) => manifest.kind === 'batch');
  const versions = versionsIn(runs);
  const index = await indexRuns(problem, batches, options);
  const gatherer = new Gatherer(versions, index);
  const notes: string[] = [];
  for (const run of batches) {
    const { jobs = new Float64Array(), damage } = index.runs.get(run.folder) ?? {};
    if (damage !== undefined) notes.push(`${run.folder} is left out: ${damage}`);
    gatherer.add(run, jobs);
  }

  const starved = sum(index.runs.values(), (run) => run.starved);
  if (starved > 0) notes.push(`Left out: ${counted(starved, 'job')} that other load starved of a core.`);

  const played = [...gatherer.entries.values()].filter(({ cells }) => cells.size > 0);
  const scorings = new Map(batches.map(({ manifest: { problem } }) => [problem.code, problem.scoring]));
  for (const league of group(played, leagueOf).values()) {
    const { rules } = league[0];
    const { manifest } = league[0].runs.at(-1) as KnownRun;
    const rule = { ...ruleOf(manifest), scoring: scorings.get(rules) };
    for (const entry of league) sumUp(entry, gatherer.recordsUnder(rules), rule.better);
    rank(league, rule);
  }
  const byVersion = group(played, ({ version }) => version);
  const latest = (batches.at(-1) ?? runs.at(-1))?.manifest.problem;
  return {
    problem: latest,
    versions,
    entries: versions.flatMap((version) => byVersion.get(version) ?? []),
    records: gatherer.recordsUnder(latest?.code ?? ''),
    recordsUnder: (rules) => gatherer.recordsUnder(rules),
    index,
    notes,
  };
}

/** When an entry last played. */
export function lastPlayed({ runs }: Entry): number {
  return max(runs, ({ manifest }) => Date.parse(manifest.startedAt)) ?? 0;
}
