import { allowanceColumns, keyOfPlayer, playerKey } from '../players/player.ts';
import type { Manifest } from '../store/manifest.ts';
import { type Result, STATUSES } from '../store/result.ts';
import { CaseIndex } from './case-index.ts';
import { withNames } from './names.ts';
import { type Contestant, type Identity, type JobColumns, OK, type ResultSet } from './result-set.ts';

/** A run gives up a strategy whose first jobs, this many, all fail. */
const FAILURES_TO_DROP = 10;

interface Tally {
  place: number;
  identity: Identity;
  hosts: Set<string>;
  jobs: number;
  failures: number;
  /** How many jobs failed before the first valid one. */
  openingFailures: number;
  /** The earliest run that played it in its own right. */
  origin?: Manifest;
}

const isSameAllowance = (one: Omit<Identity, 'strategy'>, other: Identity): boolean =>
  one.budget === other.budget && one.work === other.work;

/** A spreadsheet may have rewritten a label such as `007` or `=1+1`; the manifest has it as it was typed. */
function exactLabel(result: Result, manifest: Manifest | undefined): string {
  const fitting = (manifest?.strategies ?? []).filter(
    (player) => player.version === result.version && isSameAllowance(allowanceColumns(player), result),
  );
  return fitting.length === 1 && manifest?.kind === 'batch' ? fitting[0].label : result.strategy;
}

/** Gathers the rows of one file after another into columns. */
export class Collector {
  private readonly cases = new CaseIndex();
  private readonly jobs: JobColumns = {
    strategy: [],
    case: [],
    run: [],
    repeat: [],
    status: [],
    score: [],
    ms: [],
    measures: {},
  };
  private readonly tallies = new Map<string, Tally>();
  /** The strategies of the current file, by the label that it has for them. This spares building a key a row. */
  private readonly byLabel = new Map<string, Tally[]>();
  private run = -1;
  private manifest?: Manifest;

  startFile(manifest: Manifest | undefined): void {
    this.run++;
    this.manifest = manifest;
    this.byLabel.clear();
    this.cases.startFile();
  }

  add(result: Result): void {
    const { jobs } = this;
    const tally = this.tallyOf(result);
    const status = STATUSES.indexOf(result.status);
    if (status !== OK && tally.failures++ === tally.jobs) tally.openingFailures++;
    tally.jobs++;
    const host = result.host ?? this.manifest?.host;
    if (host !== undefined) tally.hosts.add(host);

    for (const name in result.measures) {
      if (!Object.hasOwn(jobs.measures, name)) jobs.measures[name] = jobs.run.map(() => Number.NaN);
    }
    for (const name in jobs.measures) jobs.measures[name].push(result.measures[name] ?? Number.NaN);
    jobs.strategy.push(tally.place);
    jobs.case.push(this.cases.placeOf(result));
    jobs.run.push(this.run);
    jobs.repeat.push(result.repeat);
    jobs.status.push(status);
    jobs.score.push(result.score);
    jobs.ms.push(result.ms ?? Number.NaN);
  }

  finish(): Pick<ResultSet, 'strategies' | 'cases' | 'jobs'> {
    const strategies = [...this.tallies.values()].map(
      ({ identity, hosts, origin, jobs, failures, openingFailures }): Omit<Contestant, 'name'> => ({
        ...identity,
        note: origin?.note,
        hosts: [...hosts].sort(),
        // Jobs that were under way when it was dropped may still have succeeded.
        dropped: (openingFailures >= FAILURES_TO_DROP && failures > jobs / 2) || undefined,
      }),
    );
    return { strategies: withNames(strategies), cases: this.cases.columns, jobs: this.jobs };
  }

  private tallyOf(result: Result): Tally {
    const namesakes = this.byLabel.get(result.strategy) ?? [];
    for (const tally of namesakes) {
      if (tally.identity.version === result.version && isSameAllowance(tally.identity, result)) return tally;
    }
    const tally = this.meet(result);
    this.byLabel.set(result.strategy, [...namesakes, tally]);
    return tally;
  }

  /** Finds or starts the tally of a strategy that is new to the current file. */
  private meet(result: Result): Tally {
    const { manifest } = this;
    const { version, budget, work } = result;
    const identity = { strategy: exactLabel(result, manifest), version, budget, work };
    const key = playerKey(identity);
    const tally: Tally = this.tallies.get(key) ?? {
      place: this.tallies.size,
      identity,
      hosts: new Set(),
      jobs: 0,
      failures: 0,
      openingFailures: 0,
    };
    this.tallies.set(key, tally);
    // A run's note is about what it tried, not about what it was measured against.
    const rival = manifest?.against === undefined ? undefined : manifest.strategies[manifest.against];
    const isOwn = manifest !== undefined && (rival === undefined || keyOfPlayer(rival) !== key);
    if (isOwn && (tally.origin === undefined || manifest.startedAt < tally.origin.startedAt)) tally.origin = manifest;
    return tally;
  }
}
