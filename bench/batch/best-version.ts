// Finds the baseline of `--against best`. Where the stored results can't tell, the contenders play off first.
import { ascending, descending, greatest, group, max } from 'd3-array';
import type { CaseSet } from '../core/case-set.ts';
import { budgetColumns, type Variant } from '../core/variant.ts';
import type { Plan } from '../session/plan.ts';
import { gainOf } from '../stats/normalize.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { storedCases } from '../store/run-folder.ts';
import { lineageOf } from '../store/versions.ts';
import { type Baseline, baselineOf } from './baseline.ts';
import { type Entry, leagueOf, loadHistory } from './history.ts';
import { ENOUGH_CASES } from './ranking.ts';
import { firstCases } from './some-cases.ts';

const MAX_PLAY_OFF_CASES = 100;

interface Contender extends Baseline {
  entry: Entry;
}

/** Plays earlier versions in a run of their own, which the history then has. */
export type PlayOff = (contenders: Baseline[], cases: CaseSet) => Promise<unknown>;

function byRank(one: Entry, other: Entry): number {
  return ascending(one.rank ?? Infinity, other.rank ?? Infinity) || descending(one.relative, other.relative);
}

/** The leader, followed by each version that may be better but has had no chance to show it. */
async function contendersFor(plan: Plan): Promise<Contender[]> {
  const { setup, variants, cases } = plan;
  const isNow = ({ version }: Variant): boolean => variants.some((one) => one.version === version);
  const { entries } = await loadHistory(setup.problem.name);
  const earlier = entries.filter(
    ({ version: { variant } }) => lineageOf(variant.source) === lineageOf(variants[0].source) && !isNow(variant),
  );
  const contenderOf = (entry: Entry): Contender => ({ ...baselineOf(plan, entry.version), entry });
  /** A league's leader, and those that lead it on too few cases to be ranked. */
  const hopefulsOf = (league: Entry[]): Contender[] => {
    for (const [index, entry] of league.entries()) {
      const first = contenderOf(entry);
      // Today's code has another hash where the rules were others.
      if (isNow(first.variant)) continue;
      const toBeat = (entry.rank && entry.strength) ?? -Infinity;
      const mayLead = ({ rank, strength = Infinity }: Entry): boolean => rank === undefined && strength > toBeat;
      return [
        first,
        ...league
          .slice(index + 1)
          .filter(mayLead)
          .map(contenderOf),
      ];
    }
    return [];
  };
  const today = leagueOf({ rules: setup.record.code, ...budgetColumns(variants[0]) });
  const leagues = group(earlier.sort(byRank), leagueOf);
  const own = leagues.get(today) ?? [];
  leagues.delete(today);

  // The best under another budget or judge may well be the best under this one.
  const gain = ({ entry }: Contender): number | undefined => entry.mean && gainOf(entry.mean, setup.problem.better);
  const outsiders = [...leagues.values()].flatMap(hopefulsOf).sort((one, other) => descending(gain(one), gain(other)));
  const [leader, ...hopefuls] = [...hopefulsOf(own), ...outsiders];
  if (leader === undefined) return [];
  const ranked = own.filter(({ rank }) => rank !== undefined);
  const hashes = new Set(ranked.map(({ version }) => version.variant.version));
  const unproven = hopefuls.filter(({ variant }) => !hashes.has(variant.version));
  // A lead on a few cases may be luck. As the baseline, the leader would play the run's cases anyway.
  const isThin = !leader.obstacle && leader.entry.cases < Math.min(cases.count, MAX_PLAY_OFF_CASES);
  const betterTested = ranked.filter((entry) => isThin && entry.cases >= 2 * leader.entry.cases);

  const others = [...unproven, ...hopefulsOf(betterTested)].filter(
    ({ variant, obstacle }) => !obstacle && !isNow(variant) && variant.version !== leader.variant.version,
  );
  return [leader, ...new Map(others.map((one) => [one.variant.version, one])).values()];
}

/** The run's own cases, unless they are too few or the leader can't play them. */
function casesFor({ setup, cases }: Plan, leader: Contender, others: Contender[]): CaseSet {
  const played = max(others, ({ entry }) => entry.cases) as number;
  const count = Math.max(ENOUGH_CASES, Math.min(played, MAX_PLAY_OFF_CASES));
  const runs = (leader.obstacle ? [leader] : [leader, ...others]).flatMap(({ entry }) => entry.runs);
  const widest = greatest(runs, ({ jobs }) => jobs) as KnownRun & { jobs: number };
  const isOwn = !leader.obstacle && cases.count >= Math.min(ENOUGH_CASES, widest.jobs);
  return firstCases(setup.problem, isOwn ? cases : storedCases(widest.folder, widest.manifest), count);
}

/** Undefined if the strategy has no earlier version with results. */
export async function bestVersion(plan: Plan, playOff: PlayOff): Promise<Baseline | undefined> {
  const met = new Set<string>();
  for (;;) {
    const [leader, ...others] = await contendersFor(plan);
    const pairing = ({ variant }: Contender): string => `${leader.variant.version} ${variant.version}`;
    const open = others.filter((other) => !met.has(pairing(other)));
    if (open.length === 0) return leader;
    // Those of smoke runs go first, as a few cases will do for them.
    const barelyPlayed = open.filter(({ entry }) => entry.cases < ENOUGH_CASES);
    const next = barelyPlayed.length > 0 ? barelyPlayed : open;
    for (const other of next) met.add(pairing(other));
    await playOff(leader.obstacle ? next : [leader, ...next], casesFor(plan, leader, next));
  }
}
