import { againstBestKnown } from './best-known.ts';
import { caseTable, duel, jobsByCell } from './case-table.ts';
import { describe } from './interval.ts';
import { type Basis, basisOf, leaderboard } from './leaderboard.ts';
import { compareJobs, OK, type ResultSet, scoreDigits } from './result-set.ts';

/** One strategy's repeats on one case. The scores are those of its valid jobs, and unset if it has none. */
export interface InstanceCell {
  jobs: number;
  failures: number;
  best?: number;
  /** All digits of a `best` past 2⁵³. */
  exactBest?: string;
  mean?: number;
  /** The sample standard deviation, which needs two scores. */
  deviation?: number;
  meanMs?: number;
  /** With a best-known value: the percent by which `mean` falls short of it, and the jobs that reached it. */
  gap?: number;
  hits?: number;
  /** Whether no strategy has a better single score, and whether none has a better objective, which counts failures. */
  hasBestScore: boolean;
  hasBestMean: boolean;
}

export interface InstanceTable extends Basis {
  /** Best first. */
  strategies: string[];
  /** `cells` are in the order of `strategies`. */
  rows: { case: string; bestKnown?: number; cells: InstanceCell[] }[];
}

const ifNumber = (value: number | undefined): number | undefined => (Number.isFinite(value) ? value : undefined);

/** The table of a paper: each strategy's best, mean, deviation and time on each shared case. */
export function instanceTable(set: ResultSet): InstanceTable {
  const { jobs, cases } = set;
  const table = caseTable(set);
  const cells = jobsByCell(set, table);
  const known = cases.best && againstBestKnown(set, table);
  const strategies = leaderboard(set).rows.map(({ name }) => name);
  const order = strategies.map((name) => set.strategies.findIndex((one) => one.name === name));
  const bestOf = (list: number[]): number | undefined =>
    list.length === 0 ? undefined : list.reduce((best, job) => (compareJobs(set, job, best) > 0 ? job : best));

  const rows = table.cases.map((index, column) => {
    const bestKnown = cases.best?.[index] ?? undefined;
    const record = bestOf(order.flatMap((one) => cells[one][column])) as number;
    const leader = order.reduce((best, one) => (duel(set, table, column, one, best) > 0 ? one : best));
    const cellOf = (one: number): InstanceCell => {
      const played = cells[one][column];
      const valid = played.filter((job) => jobs.status[job] === OK);
      const best = bestOf(valid);
      // Measured from the best, scores past 2⁵³ keep their differences.
      const { deviation } = describe(valid.map((job) => compareJobs(set, job, best as number)));
      const isHuge = best !== undefined && Math.abs(jobs.score[best]) > Number.MAX_SAFE_INTEGER;
      return {
        jobs: played.length,
        failures: played.length - valid.length,
        best: best === undefined ? undefined : jobs.score[best],
        exactBest: isHuge ? scoreDigits(jobs, best) : undefined,
        mean: ifNumber(table.score[one][column]),
        deviation: ifNumber(deviation),
        meanMs: ifNumber(describe(played.map((job) => jobs.ms[job] ?? Number.NaN)).mean),
        gap: ifNumber(known?.gap[one][column]),
        hits: bestKnown === undefined ? undefined : known?.hits[one][column],
        hasBestScore: best !== undefined && compareJobs(set, best, record) === 0,
        hasBestMean: best !== undefined && duel(set, table, column, one, leader) === 0,
      };
    };
    return { case: cases.name[index], bestKnown, cells: order.map(cellOf) };
  });
  const byName = new Intl.Collator('en', { numeric: true });
  rows.sort((one, other) => byName.compare(one.case, other.case));
  return { ...basisOf(set, table, undefined), strategies, rows };
}
