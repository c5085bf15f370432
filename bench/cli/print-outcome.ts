import { join } from 'node:path';
import type { BatchOutcome } from '../batch/batch.ts';
import { RUN_FILES } from '../core/result.ts';
import { formatComparison } from '../format/comparison.ts';
import { formatLeaderboard } from '../format/leaderboard.ts';
import { STUDY_FILES } from '../tune/settings.ts';
import type { StudyOutcome } from '../tune/study/driver.ts';
import { formatStudy } from '../tune/summary/format.ts';

function printBatch({ folder, leaderboard, comparison }: BatchOutcome): void {
  console.log(formatLeaderboard(leaderboard, 'table').trimEnd());
  console.error(`\nWrote ${join(folder, RUN_FILES.results)} and ${join(folder, RUN_FILES.leaderboard)}`);
  if (comparison) console.log(`\n${formatComparison(comparison).trimEnd()}`);
}

function printStudy({ folder, study }: StudyOutcome): void {
  console.log(formatStudy(study).trimEnd());
  const [best, trials] = [STUDY_FILES.best, STUDY_FILES.trials].map((name) => join(folder, name));
  console.error(`\nWrote ${trials} and ${best}, which \`run\` and \`solve\` take as a strategy`);
}

export function printOutcome(outcome: BatchOutcome | StudyOutcome): void {
  if (outcome.kind === 'study') printStudy(outcome);
  else printBatch(outcome);
}
