// The work of `losses`.

import { choiceByFeature } from '../batch/choice-by-feature.ts';
import { type History, loadHistory } from '../batch/history.ts';
import { chooseEntry, type Loss, type Losses, type LossOptions, lossesOf } from '../batch/losses.ts';
import { parseWhole } from '../core/values.ts';
import { counted, figure, percentText, timeText, whole } from '../core/wording.ts';
import { type Block, render } from '../format/blocks.ts';
import { columnMaker, figureColumn, ifSet, leftAligned } from '../format/columns.ts';
import type { Format } from '../format/formats.ts';
import { scaleOf } from '../stats/scale.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { budgetText } from './history-table.ts';

const DEFAULT_TOP = 10;

export interface LossArguments extends LossOptions {
  problem: string;
  name?: string;
  top?: string;
  by?: string;
  format: Format;
}

function choiceBlocks(history: History, losses: Losses, args: LossArguments): Block[] {
  const isAsked = args.by !== undefined;
  // A filter may have picked the cases by their results.
  if (!isAsked && args.where !== undefined) return [];
  const choice = choiceByFeature(history, losses, args.by);
  if (choice === undefined) return isAsked ? [{ lines: ['No other version has played these cases.'] }] : [];
  const { by, single, groups, gain, isClear } = choice;
  if (isAsked ? gain <= 0 : !isClear) {
    return [{ lines: [`Choosing a version by ${args.by ?? 'a feature'} shows no clear gain over ${single} alone.`] }];
  }
  const scale = scaleOf((losses.entry.runs.at(-1) as KnownRun).manifest.problem);
  const size = scale.full
    ? `${percentText((100 * gain) / scale.full)} of the best`
    : `${scale.gapText(gain)} ${scale.gapUnit}`;
  const picks = groups.map(
    ({ values, version, cases }) =>
      `${version} for ${Object.entries(values)
        .map(([name, value]) => `${name}=${value}`)
        .join(', ')} (${counted(cases, 'case')})`,
  );
  const outcome = `gain ${size}${isClear ? '' : ', which may be chance,'}`;
  return [{ lines: [`Choosing a version by ${by} would ${outcome} over ${single} alone: ${picks.join('; ')}.`] }];
}

function tableOf(shown: Loss[], { entry }: Losses): Block {
  const column = columnMaker(shown);
  const namesIn = (part: 'features' | 'measures'): string[] => [
    ...new Set(shown.flatMap((row) => Object.keys(row[part]))),
  ];
  const cell = (value: number | string | undefined): string | undefined =>
    typeof value === 'number' ? figure(value) : value;
  const holder = ({ best }: Loss): string | undefined =>
    best &&
    best.entry.version.name + (budgetText(best.entry) === budgetText(entry) ? '' : ` at ${budgetText(best.entry)}`);
  return {
    columns: [
      leftAligned(column('case', (row) => row.case)),
      ...namesIn('features').map((name) => column(name, (row) => cell(row.features[name]))),
      figureColumn(
        'score',
        shown.map(({ score }) => score),
      ),
      figureColumn(
        'best ever',
        shown.map(({ best }) => best?.score),
      ),
      column('loss', ({ status, loss }) => (status === 'ok' ? percentText(loss) : status)),
      leftAligned(column('held by', holder)),
      column('time', ({ ms }) => ifSet(ms, timeText)),
      ...namesIn('measures').map((name) =>
        figureColumn(
          name,
          shown.map(({ measures }) => measures[name]),
        ),
      ),
    ],
  };
}

export async function pickLosses(args: LossArguments): Promise<{ history: History; losses: Losses; shown: Loss[] }> {
  const history = await loadHistory(args.problem);
  const losses = await lossesOf(history, chooseEntry(history, args.name), args);
  const showsAll = args.where !== undefined || args.format === 'csv' || args.format === 'json';
  const top =
    args.top === undefined
      ? showsAll
        ? Infinity
        : DEFAULT_TOP
      : parseWhole('--top', args.top, 1, Number.MAX_SAFE_INTEGER);
  return { history, losses, shown: losses.cases.slice(0, top) };
}

export async function lossesTable(args: LossArguments): Promise<string> {
  const { history, losses, shown } = await pickLosses(args);
  const { entry, cases } = losses;
  const records = shown.map(({ case: name, features, status, score, best, loss, ms, measures }) => ({
    ...{ case: name, ...features, status, score, best: best?.score, held_by: best?.entry.version.name },
    ...{ loss: Number.isFinite(loss) ? loss : undefined, ms, ...measures },
  }));
  const header = [...new Set(records.flatMap(Object.keys))];
  const behind = cases.filter(({ loss }) => loss > 0).length;
  const title = `${entry.version.name} is behind the best ever on ${whole(behind)} of ${counted(cases.length, 'case')}${args.where ? ` with ${args.where.join(' and ')}` : ''}`;
  return render(args.format, {
    data: records,
    rows: () => [
      header,
      ...records.map((record: Record<string, string | number | undefined>) => header.map((name) => record[name])),
    ],
    blocks: () =>
      shown.length === 0
        ? [{ lines: [`No case of ${entry.version.name} has ${args.where?.join(' and ')}.`] }]
        : [
            { lines: [title] },
            tableOf(shown, losses),
            ...choiceBlocks(history, losses, args),
            {
              lines: [
                `Add --play to play ${shown.length === 1 ? 'this case' : 'these cases'} again with today's code.`,
              ],
            },
          ],
  });
}
