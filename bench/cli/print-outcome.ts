import { join } from 'node:path';
import type { BatchOutcome } from '../run/batch.ts';
import { formatComparison } from '../stats/format-comparison.ts';
import { formatLeaderboard } from '../stats/format-leaderboard.ts';
import { RUN_FILES } from '../store/result.ts';

export function printOutcome({ folder, leaderboard, comparison }: BatchOutcome): void {
  console.log(formatLeaderboard(leaderboard, 'table').trimEnd());
  console.error(`\nWrote ${join(folder, RUN_FILES.results)} and ${join(folder, RUN_FILES.leaderboard)}`);
  if (comparison) console.log(`\n${formatComparison(comparison).trimEnd()}`);
}
