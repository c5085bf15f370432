import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { CasesRecord } from '../core/manifest.ts';
import { RUN_FILES } from '../core/result.ts';
import { keyOfVariant } from '../core/variant.ts';
import { whole } from '../core/wording.ts';
import type { RunRecord } from '../stats/result-set.ts';
import type { ResultsFile } from './sources.ts';

/** What a file holds of each variant, by its `variantKey`. */
export type Played = Map<string, { jobs: number; isDropped: boolean }>;

function countCases(cases: CasesRecord): number {
  if (cases.kind !== 'seeds') return cases.count;
  return (cases.seeds ?? []).reduce((sum, [low, high]) => sum + Number(BigInt(high) - BigInt(low)) + 1, 0);
}

/** How many jobs a batch has, and how many it will have in the end. */
export function progressOf(
  { file, run }: ResultsFile,
  played: Played,
  isConcluding = false,
): Pick<RunRecord, 'done' | 'planned'> {
  if (run?.manifest.kind !== 'batch' || basename(file) !== RUN_FILES.results) return {};
  const { strategies, cases, repeats, storedOnly, stopWhenClear } = run.manifest;
  const done = [...played.values()].reduce((sum, { jobs }) => sum + jobs, 0);
  // A batch writes its leaderboard as it ends, which a clear winner lets it do early.
  if (isConcluding || (stopWhenClear && existsSync(join(run.folder, RUN_FILES.leaderboard))))
    return { done, planned: done };
  const each = countCases(cases) * repeats;
  const missing = strategies.map((variant, index) => {
    const { jobs = 0, isDropped = false } = played.get(keyOfVariant(variant)) ?? {};
    return isDropped || storedOnly?.includes(index) ? 0 : Math.max(0, each - jobs) || 0;
  });
  return { done, planned: missing.reduce((sum, count) => sum + count, done) };
}

export function unfinishedNote({ folder, done = 0, planned = 0 }: RunRecord): string[] {
  if (done >= planned) return [];
  return [
    `${folder} is unfinished, with ${whole(done)} of ${whole(planned)} jobs. Unless it is still playing, \`stratbench resume\` finishes it.`,
  ];
}
