import { join } from 'node:path';
import type { BatchOutcome } from '../batch/batch.ts';
import { shareText } from '../batch/job-rows.ts';
import type { RunStanding } from '../batch/standing.ts';
import { RUN_FILES } from '../core/result.ts';
import { counted, listed } from '../core/wording.ts';
import { render } from '../format/blocks.ts';
import { formatLeaderboard } from '../format/leaderboard.ts';
import { isFromScenario } from '../project/irace-problem.ts';
import { readManifest } from '../store/manifest.ts';
import { STUDY_FILES } from '../tune/settings.ts';
import type { StudyOutcome } from '../tune/study/driver.ts';
import { formatStudy } from '../tune/summary/format.ts';

/** With more strategies than this, only the first are set against the history. */
const STANDINGS_SHOWN = 3;

function shareSentence({ label, name, hasPast, cases, ownCases, relative, records }: RunStanding): string {
  if (!hasPast) return `${label} is ${name}, and no other version had played these cases before.`;
  const where = cases < ownCases ? ` on the ${counted(cases, 'case')} that others have played` : '';
  const which = `${records.length === 1 ? 'case' : 'cases'} ${listed(records)}`;
  const won = records.length > 0 ? `, with ${counted(records.length, 'new record')} (${which})` : '';
  return `${name} (${label}) scores ${shareText(relative)} of the best ever${where}${won}.`;
}

function rankSentence({ hasPast, rank, rivals, leader }: RunStanding): string[] {
  if (!hasPast || (rank !== undefined && rivals === 1)) return [];
  if (rank === undefined) return ['It shares too few cases with the others to be ranked.'];
  return [`It ranks ${rank} of ${rivals}${rank > 1 ? `, and ${leader} leads` : ''}.`];
}

function lossSentence({ hasPast, losses }: RunStanding): string[] {
  const worst = losses.map((loss) => `${loss.case} (${shareText(loss.relative)})`);
  return hasPast && worst.length > 0 ? [`Its weakest cases: ${worst.join(', ')}.`] : [];
}

function standingLines({ standings }: BatchOutcome): string[] {
  const subjects = standings.filter(({ isBaseline }) => !isBaseline || standings.length === 1);
  if (subjects.length === 1) {
    const [only] = subjects;
    return [shareSentence(only), [...rankSentence(only), ...lossSentence(only)].join(' ')].filter(Boolean);
  }
  if (subjects.length > 1 && !subjects.some(({ hasPast }) => hasPast)) {
    // A version stands once for each of its budgets.
    return [`Versions: ${listed([...new Set(subjects.map(({ name, label }) => `${name} is ${label}`))])}.`];
  }
  const shown = subjects.sort((one, other) => other.relative - one.relative).slice(0, STANDINGS_SHOWN);
  return shown.map((standing) => [shareSentence(standing), ...rankSentence(standing)].join(' '));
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
  const use = isFromScenario(readManifest(folder).problem) ? '' : ', which `run` and `solve` take as a strategy';
  console.error(`\nWrote ${trials} and ${best}${use}`);
}

export function printOutcome(outcome: BatchOutcome | StudyOutcome): void {
  if (outcome.kind === 'study') printStudy(outcome);
  else printBatch(outcome);
}
