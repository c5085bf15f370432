// Ranks versions that played under the same rules and budget, though not on the same cases.
import { descending, greatest, max, sum } from 'd3-array';
import type { ScoreRule } from '../stats/normalize.ts';
import { CaseScorer } from '../stats/objective.ts';
import { adjustedMeans, type CaseValues } from './additive-fit.ts';
import type { CaseRecord, Entry } from './history.ts';

/** A version is ranked once it shares this many cases with ranked ones, or half as many as any version played. */
export const ENOUGH_CASES = 10;

/** The cells of one case, with the index of each one's entry, and its share of the best ever as the value. */
interface Column extends CaseValues {
  cells: CaseRecord[];
}

function casesToRank(league: readonly Entry[]): number {
  return Math.min(ENOUGH_CASES, Math.ceil((max(league, ({ cells }) => cells.size) ?? 0) / 2));
}

function columnsOf(league: readonly Entry[]): Map<string, Column> {
  const columns = new Map<string, Column>();
  league.forEach(({ cells }, version) => {
    cells.forEach((cell, input) => {
      const column = columns.get(input);
      if (column === undefined) columns.set(input, { versions: [version], values: [cell.relative], cells: [cell] });
      else {
        column.versions.push(version);
        column.values.push(cell.relative);
        column.cells.push(cell);
      }
    });
  });
  return columns;
}

/** Starts from the version whose cases were played most, and takes in each that shares enough with those taken. */
function whichToRank(league: readonly Entry[], columns: Map<string, Column>): boolean[] {
  const enough = casesToRank(league);
  const company = league.map(() => 0);
  for (const { versions } of columns.values())
    for (let i = 0; i < versions.length; i++) company[versions[i]] += versions.length;
  const wide = [...league.keys()].filter((version) => league[version].cells.size >= enough);
  const taken = new Set([greatest(wide, (version) => company[version]) as number]);
  const unreached = new Map(columns);
  const shared = league.map(() => 0);
  for (const version of taken) {
    if (unreached.size === 0) break;
    for (const input of league[version].cells.keys()) {
      for (const other of unreached.get(input)?.versions ?? []) if (++shared[other] >= enough) taken.add(other);
      unreached.delete(input);
    }
  }
  return league.map((_, version) => taken.has(version));
}

function objectivesOf(columns: Column[], rule: ScoreRule): CaseValues[] {
  const scorers: CaseScorer[] = [];
  return columns.map(({ versions, cells }) => {
    scorers[cells.length] ??= new CaseScorer(cells.length, rule);
    const scorer = scorers[cells.length];
    scorer.clear();
    for (let index = 0; index < cells.length; index++) {
      const { score, more } = cells[index];
      scorer.add(index, score);
      if (more !== undefined) for (const job of more) scorer.add(index, job.score);
    }
    return { versions, values: Array.from(scorer.finish().objective) };
  });
}

/** Sets `relative`, `strength` and `rank` in each entry. */
export function rank(league: readonly Entry[], rule: ScoreRule): void {
  const byInput = columnsOf(league);
  const columns = [...byInput.values()];
  const isRanked = whichToRank(league, byInput);
  const relatives = adjustedMeans(columns, isRanked);
  const strengths = rule.scoring === 'relative' ? relatives : adjustedMeans(objectivesOf(columns, rule), isRanked);
  for (const [version, entry] of league.entries()) {
    const own = (): number => sum(entry.cells.values(), ({ relative }) => relative) / entry.cases;
    const isLinked = !Number.isNaN(relatives[version]);
    entry.relative = isLinked ? Math.max(0, Math.min(1, Number(relatives[version].toFixed(12)))) : own();
    entry.strength = isLinked ? strengths[version] : undefined;
  }
  const rounded = ({ strength = 0 }: Entry): number => Number(strength.toPrecision(10));
  const ranked = league
    .filter((_, version) => isRanked[version])
    .map((entry) => ({ entry, strength: rounded(entry) }))
    .sort((one, other) => descending(one.strength, other.strength));
  for (const [index, { entry, strength }] of ranked.entries()) {
    entry.rank = strength === ranked[index - 1]?.strength ? ranked[index - 1].entry.rank : index + 1;
  }
}
