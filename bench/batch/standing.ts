// Where the strategies of one run stand in the project's history.
import { resolve } from 'node:path';
import { greatest, mean, rollup } from 'd3-array';
import { budgetColumns, type Variant } from '../core/variant.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { JOB, JOB_LENGTH } from '../store/run-index.ts';
import { plainLabelOf } from '../store/versions.ts';
import { type Entry, type History, leagueOf, shareOfBest } from './history.ts';
import { NATURAL_ORDER } from './losses.ts';

export interface RunStanding {
  label: string;
  /** Such as `v7`. */
  name: string;
  isBaseline: boolean;
  /** False if no earlier run has a score of another version on these cases. */
  hasPast: boolean;
  /** How many cases it played in this run, and on how many of them it has a rival. */
  ownCases: number;
  cases: number;
  /** Its mean share of the best ever on those, from 0 to 1. */
  relative: number;
  /** The cases on which it beat all earlier runs. */
  records: string[];
  /** The cases on which it is furthest from the best ever, the worst first, with its share of that. */
  losses: { case: string; relative: number }[];
  /** Among all `rivals` versions of this budget, itself included, which `leader` heads. Unset if it can't be ranked. */
  rank?: number;
  rivals: number;
  leader?: string;
}

const LOSSES_NAMED = 3;

function entryOf({ entries }: History, rules: string, variant: Variant): Entry | undefined {
  const league = leagueOf({ rules, ...budgetColumns(variant) });
  return entries.find((entry) => entry.version.variant.version === variant.version && leagueOf(entry) === league);
}

/** Empty if the history lacks the run. */
export function standingsOf(history: History, { folder: path, manifest }: KnownRun): RunStanding[] {
  const folder = [...history.index.runs.keys()].find((known) => resolve(known) === resolve(path)) ?? path;
  const { better, code } = manifest.problem;
  const records = history.recordsUnder(code);
  const { cases, runs } = history.index;
  const packed = runs.get(folder)?.jobs ?? new Float64Array();
  const jobs = manifest.strategies.map((): { case: string; input: string; relative: number }[] => []);
  for (let at = 0; at < packed.length; at += JOB_LENGTH) {
    const input = cases.input[packed[at + JOB.case]];
    const relative = shareOfBest(packed[at + JOB.score], records.get(input)?.score, better);
    jobs[packed[at + JOB.variant]].push({ case: cases.name[packed[at + JOB.case]], input, relative });
  }
  const isNew = ({ input }: { input: string }): boolean => {
    const best = records.get(input);
    return best === undefined || (best.folder === folder && !best.isImprovement);
  };
  const hasPast = !jobs.every((own) => own.every(isNew));

  const improved = [...records.values()].filter((best) => best.folder === folder && best.isImprovement);
  return manifest.strategies.flatMap((variant, index) => {
    const entry = entryOf(history, code, variant);
    if (entry === undefined || jobs[index].length === 0) return [];
    // Where it is the only one to have played, it holds the record for nothing.
    const contested = jobs[index].filter(({ input }) => {
      const best = records.get(input);
      return best?.entry !== entry || best.isContested;
    });
    const byCase = rollup(
      contested,
      (repeats) => ({ case: repeats[0].case, relative: mean(repeats, (job) => job.relative) as number }),
      (job) => job.case,
    );
    const shares = [...byCase.values()].sort((one, other) => one.relative - other.relative);
    const league = leagueOf(entry);
    const ranked = history.entries.filter((other) => other.rank !== undefined && leagueOf(other) === league);
    return {
      label: plainLabelOf(variant),
      hasPast: hasPast && contested.length > 0,
      ownCases: new Set(jobs[index].map((job) => job.case)).size,
      cases: shares.length,
      name: entry.version.name,
      isBaseline: index === manifest.against,
      relative: mean(shares, (share) => share.relative) ?? 1,
      records: improved
        .filter((best) => best.entry === entry)
        .map((best) => best.case)
        .sort(NATURAL_ORDER.compare),
      losses: shares.slice(0, LOSSES_NAMED).filter((share) => share.relative < 1),
      rank: entry.rank,
      rivals: ranked.length,
      leader: greatest(ranked, ({ rank = 0 }) => -rank)?.version.name,
    };
  });
}
