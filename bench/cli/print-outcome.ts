import { join } from 'node:path';
import type { BatchOutcome } from '../batch/batch.ts';
import { shareText } from '../batch/job-rows.ts';
import type { RunStanding } from '../batch/standing.ts';
import { RUN_FILES } from '../core/result.ts';
import { counted, listed } from '../core/wording.ts';
import { render } from '../format/blocks.ts';
import { formatLeaderboard } from '../format/leaderboard.ts';
import { STUDY_FILES } from '../tune/settings.ts';
import type { StudyOutcome } from '../tune/study/driver.ts';
import { formatStudy } from '../tune/summary/format.ts';

/** With more strategies than this, only the first are set against the history. */
const STANDINGS_SHOWN = 3;

function standingLine(standing: RunStanding): string {
  const { label, name, hasPast, cases, ownCases, relative, records, rank, rivals, leader } = standing;
  if (!hasPast) return `${label} is ${name}, and no other version had played these cases before.`;
  const where = cases < ownCases ? ` on the ${counted(cases, 'case')} that others have played` : '';
  const won =
    records.length > 0
      ? `, with ${counted(records.length, 'new record')} (${records.length === 1 ? 'case' : 'cases'} ${listed(records)})`
      : '';
  const place =
    rank === undefined
      ? 'has too few cases to be ranked'
      : `ranks ${rank} of ${rivals}${rank > 1 ? `, and ${leader} leads` : ''}`;
  return `${name} (${label}) scores ${shareText(relative)} of the best ever${where}${won}.${rivals > 1 || rank === undefined ? ` It ${place}.` : ''}`;
}

function standingLines({ standings }: BatchOutcome): string[] {
  const subjects = standings.filter(({ isBaseline }) => !isBaseline || standings.length === 1);
  if (subjects.length > 1 && !subjects[0].hasPast) {
    return [`Versions: ${listed(subjects.map(({ name, label }) => `${name} is ${label}`))}.`];
  }
  const shown = subjects.sort((one, other) => other.relative - one.relative).slice(0, STANDINGS_SHOWN);
  const losses = shown.length === 1 && shown[0].hasPast ? shown[0].losses : [];
  const worst = losses.map((loss) => `${loss.case} (${shareText(loss.relative)})`);
  return [...shown.map(standingLine), ...(worst.length > 0 ? [`Its weakest cases: ${worst.join(', ')}.`] : [])];
}

function printBatch(outcome: BatchOutcome): void {
  const { folder, leaderboard, comparison, warnings } = outcome;
  const lines = [
    ...standingLines(outcome),
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...(comparison?.verdict ?? []),
  ];
  console.log(formatLeaderboard(leaderboard, 'table').trimEnd());
  if (lines.length > 0)
    console.log(`\n${render('table', { data: lines, rows: () => [], blocks: () => [{ lines }] }).trimEnd()}`);
  console.error(`Wrote ${join(folder, RUN_FILES.results)} and ${RUN_FILES.leaderboard}`);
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
