import { DropRule } from '../core/job.ts';
import type { Manifest } from '../core/manifest.ts';
import { type Result, residueOf, STATUSES } from '../core/result.ts';
import { budgetColumns, keyOfVariant, variantKey } from '../core/variant.ts';
import { listed } from '../core/wording.ts';
import { withNames } from '../stats/names.ts';
import {
  type Identity,
  type JobColumns,
  type NamedVariant,
  OK,
  plainLabel,
  type ResultSet,
} from '../stats/result-set.ts';
import { CaseIndex } from './case-index.ts';
import { mergeLateFeatures } from './late-features.ts';
import type { Played } from './progress.ts';

interface Tally {
  index: number;
  identity: Identity;
  hosts: Set<string>;
  /** How many files hold it. */
  files: number;
  jobs: number;
  failures: number;
  drop: DropRule;
  /** The earliest run that played it in its own right. */
  origin?: Manifest;
  shortName?: string;
  limitMs?: number;
}

/** A variant as the current file has it. */
interface Local {
  tally: Tally;
  key: string;
  jobs: number;
  drop: DropRule;
}

const isSameBudget = (one: Omit<Identity, 'strategy'>, other: Identity): boolean =>
  one.budget === other.budget && one.work === other.work;

/** A spreadsheet may have rewritten a label such as `007` or `=1+1`; the manifest has it as it was typed. */
function exactLabel(result: Result, manifest: Manifest | undefined): string {
  const fitting = (manifest?.strategies ?? []).filter(
    (variant) => variant.version === result.version && isSameBudget(budgetColumns(variant), result),
  );
  return fitting.length === 1 && manifest?.kind === 'batch' ? fitting[0].label : result.strategy;
}

/** Gathers the rows of one file after another into columns. */
export class Collector {
  private readonly cases: CaseIndex;
  private readonly jobs: JobColumns;
  private count = 0;
  private readonly tallies = new Map<string, Tally>();
  /** The strategies of the current file, by the label that it has for them. This spares building a key a row. */
  private readonly byLabel = new Map<string, Local[]>();
  private run = -1;
  private manifest?: Manifest;

  /** Columns that grow row by row leave twice their size as garbage, so they start at the `expected` length. */
  constructor(expected: number) {
    this.cases = new CaseIndex(expected);
    const column = (): number[] => new Array(expected);
    this.jobs = {
      strategy: column(),
      case: column(),
      run: column(),
      repeat: column(),
      status: column(),
      score: column(),
      ms: column(),
      measures: {},
    };
  }

  startFile(manifest: Manifest | undefined): void {
    this.run++;
    this.manifest = manifest;
    this.byLabel.clear();
    this.cases.startFile();
  }

  /** What the current file has held so far. */
  played(): Played {
    return new Map(
      [...this.byLabel.values()].flat().map(({ key, jobs, drop }) => [key, { jobs, isDropped: drop.isDropped }]),
    );
  }

  /** Returns the index of the job. */
  add(result: Result, trace?: number[]): number {
    const { jobs } = this;
    const local = this.localOf(result);
    const { tally } = local;
    local.jobs++;
    local.drop.add(result.status);
    const status = STATUSES.indexOf(result.status);
    if (status !== OK) tally.failures++;
    tally.drop.add(result.status);
    tally.jobs++;
    const host = result.host ?? this.manifest?.host;
    if (host !== undefined) tally.hosts.add(host);

    const job = this.count++;
    for (const name in result.measures) {
      if (!Object.hasOwn(jobs.measures, name)) jobs.measures[name] = new Array(jobs.run.length).fill(Number.NaN);
    }
    for (const name in jobs.measures) jobs.measures[name][job] = result.measures[name] ?? Number.NaN;
    jobs.strategy[job] = tally.index;
    jobs.case[job] = this.cases.indexOf(result);
    jobs.run[job] = this.run;
    jobs.repeat[job] = result.repeat;
    jobs.status[job] = status;
    jobs.score[job] = result.score;
    jobs.ms[job] = result.ms ?? Number.NaN;
    jobs.residue = this.withEntry(jobs.residue, job, residueOf(result) || undefined, 0);
    jobs.starved = this.withEntry(jobs.starved, job, result.isStarved ? 1 : undefined, 0);
    jobs.cpuMs = this.withEntry(jobs.cpuMs, job, result.cpuMs, Number.NaN);
    jobs.peakMb = this.withEntry(jobs.peakMb, job, result.peakMb, Number.NaN);
    jobs.trace = this.withEntry<number[] | null>(jobs.trace, job, trace, null);
    return job;
  }

  /** Sets an entry of a column that is made only once some job has a value. */
  private withEntry<Entry>(
    column: Entry[] | undefined,
    job: number,
    value: Entry | undefined,
    none: Entry,
  ): Entry[] | undefined {
    if (column === undefined && value === undefined) return undefined;
    const entries = column ?? new Array(this.jobs.run.length).fill(none);
    entries[job] = value ?? none;
    return entries;
  }

  finish(): Pick<ResultSet, 'strategies' | 'cases' | 'jobs'> {
    const { measures, ...columns } = this.jobs;
    for (const [name, column] of Object.entries(columns)) {
      if (column === undefined) delete this.jobs[name as keyof JobColumns];
      else column.length = this.count;
    }
    for (const column of Object.values(measures)) column.length = this.count;
    const strategies = [...this.tallies.values()].map(
      ({ identity, hosts, origin, jobs, failures, drop, shortName, limitMs }): Omit<NamedVariant, 'name'> => ({
        ...identity,
        shortName,
        limitMs,
        note: origin?.note,
        hosts: [...hosts].sort(),
        // Jobs that were under way when it was dropped may still have succeeded.
        dropped: (drop.isDropped && failures > jobs / 2) || undefined,
      }),
    );
    const gathered = { strategies: withNames(strategies), cases: this.cases.finish(), jobs: this.jobs };
    mergeLateFeatures(gathered);
    return gathered;
  }

  /** Warns of results that were merged by their label alone. */
  notes(): string[] {
    const merged = [...this.tallies.values()].filter(
      ({ identity, files }) => identity.version === undefined && files > 1,
    );
    if (merged.length === 0) return [];
    const labels = listed(merged.map(({ identity }) => identity.strategy));
    return [`Several files have ${labels} with no version, taken to be the same code. If it is not, rename one.`];
  }

  private localOf(result: Result): Local {
    const namesakes = this.byLabel.get(result.strategy) ?? [];
    for (const local of namesakes) {
      const { identity } = local.tally;
      if (identity.version === result.version && isSameBudget(identity, result)) return local;
    }
    const { version, budget, work } = result;
    const identity = { strategy: exactLabel(result, this.manifest), version, budget, work };
    const local = { tally: this.meet(identity), key: variantKey(identity), jobs: 0, drop: new DropRule() };
    this.byLabel.set(result.strategy, [...namesakes, local]);
    return local;
  }

  /** Finds or starts the tally of a strategy that is new to the current file. */
  private meet(identity: Identity): Tally {
    const { manifest } = this;
    const key = variantKey({ ...identity, strategy: plainLabel(identity) });
    const tally: Tally = this.tallies.get(key) ?? {
      index: this.tallies.size,
      identity,
      hosts: new Set(),
      files: 0,
      jobs: 0,
      failures: 0,
      drop: new DropRule(),
    };
    this.tallies.set(key, tally);
    tally.files++;
    tally.shortName ??= manifest?.shortNames?.[identity.version ?? ''];
    const variant = manifest?.strategies.find(
      (one) => one.work !== undefined && keyOfVariant(one) === variantKey(identity),
    );
    if (variant !== undefined) tally.limitMs = Math.max(tally.limitMs ?? 0, variant.budgetMs);
    if (identity.strategy === plainLabel(identity)) tally.identity = identity;
    // A run's note is about what it tried, not about what it was measured against.
    const baseline = manifest?.against === undefined ? undefined : manifest.strategies[manifest.against];
    const isOwn = manifest !== undefined && (baseline === undefined || keyOfVariant(baseline) !== variantKey(identity));
    if (isOwn && (tally.origin === undefined || manifest.startedAt < tally.origin.startedAt)) tally.origin = manifest;
    return tally;
  }
}
