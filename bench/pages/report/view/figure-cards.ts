// The cards that draw a batch's results, each with the controls of its figure.

import { printable } from '../../../core/printable.ts';
import { leaderboardColumns } from '../../../format/leaderboard-columns.ts';
import type { Comparison } from '../../../stats/compare.ts';
import type { Leaderboard } from '../../../stats/leaderboard.ts';
import { findStrategy, type ResultSet } from '../../../stats/result-set.ts';
import { scaleOf } from '../../../stats/scale.ts';
import { element } from '../../page/element.ts';
import { worstJob } from '../case-sheet.ts';
import type { Contents } from '../contents.ts';
import { budgetFigure } from '../figures/budget.ts';
import { differencesFigure } from '../figures/differences.ts';
import { varyingFeatures } from '../figures/heat-grid.ts';
import { type HeatValue, heatMapFigure } from '../figures/heat-map.ts';
import { leaderboardFigure } from '../figures/leaderboard.ts';
import { timeFigure } from '../figures/time.ts';
import { addressOf } from '../job-address.ts';
import { figureCard, table } from './card.ts';
import { firstAllowed, menu, settingAmong } from './controls.ts';
import { caseLink } from './job-links.ts';

const NONE = '';

/** The results that the reader has kept, and what the terminal's own code makes of them. */
export interface Analysis {
  set: ResultSet;
  board: Leaderboard;
  comparison: Comparison;
  contents: Contents;
}

export function leaderboardCard({ board }: Analysis): HTMLElement {
  return figureCard('leaderboard', 'Leaderboard', () => ({
    figure: leaderboardFigure(board),
    otherwise: 'The strategies share no case. Leave some out above.',
    below: [board.cases > 0 && table(leaderboardColumns(board))],
  }));
}

export function heatMapCard({ set, board, contents: { choices, records } }: Analysis): HTMLElement {
  const best = records ? set.cases.input.map((input) => records[input ?? '']?.score ?? null) : set.cases.best;
  const features = [...new Set([...varyingFeatures(set), ...(choices.by ?? [])])];
  const names = board.rows.map(({ name }) => name);
  const { name, full } = scaleOf(set);
  const options: [HeatValue, string][] = [
    ...(full === undefined ? [['objective', name] as [HeatValue, string]] : []),
    ['normalized', 'normalized'],
    ...(best ? [['loss', `loss from the best ${records ? 'ever' : 'known'}`] as [HeatValue, string]] : []),
    ['winner', 'winner'],
    ['score', 'raw score'],
    ['time', 'time'],
    ['failures', 'failures'],
  ];
  return figureCard('heat-map', names.length > 1 ? 'Where each strategy is strong' : 'By feature', (redraw) => {
    if (features.length === 0) return {};
    const across = firstAllowed('across', features, choices.by?.[0]);
    const others = features.filter((feature) => feature !== across);
    const down = firstAllowed('down', [...others, NONE], choices.by && (choices.by[1] ?? NONE));
    const values = options.map(([value]) => value);
    const value = settingAmong('heat', values) ?? (names.length > 1 ? values[0] : best ? 'loss' : 'score');
    const strategy = settingAmong('heat-of', names);
    const by = down === NONE ? [across] : [across, down];
    return {
      controls: [
        menu({ key: 'heat', label: 'Show', options, value }, redraw),
        value !== 'winner' &&
          names.length > 1 &&
          menu(
            {
              key: 'heat-of',
              label: 'of',
              options: [[NONE, value === 'failures' ? 'the worst' : 'the best'], ...names],
              value: strategy ?? NONE,
            },
            redraw,
          ),
        menu({ key: 'across', label: 'by', options: features, value: across }, redraw),
        others.length > 0 &&
          menu({ key: 'down', label: 'and', options: [...others, [NONE, 'nothing']], value: down }, redraw),
      ],
      figure: heatMapFigure(set, { by, value, strategy, best, baseline: board.baseline }),
    };
  });
}

export function differencesCard({ set, comparison, contents }: Analysis): HTMLElement {
  const { choices } = contents;
  const names = comparison.strategies.map(({ name }) => name);
  return figureCard('differences', 'Two strategies, case by case', (redraw) => {
    if (names.length < 2) return {};
    const one = firstAllowed('one', names, choices.pair?.[0]);
    const rivals = names.filter((name) => name !== one);
    const other = firstAllowed('other', rivals, choices.pair?.[1], choices.baseline);
    const figure = differencesFigure(set, { pair: [one, other], comparison });
    const extremes = (figure?.extremes ?? []).map(({ behind, cases }) => {
      const strategy = findStrategy(set, behind);
      const links = cases.flatMap(({ index, text }, at) => {
        const job = worstJob(set, strategy, index);
        const name = printable(set.cases.name[index]);
        return [at > 0 && ', ', job === undefined ? name : caseLink(contents, addressOf(set, job), name), ` (${text})`];
      });
      return element('p', { class: 'findings' }, `${printable(behind)} loses most on: `, ...links);
    });
    return {
      controls: [
        menu({ key: 'one', label: 'Set', options: names, value: one }, redraw),
        menu({ key: 'other', label: 'against', options: rivals, value: other }, redraw),
      ],
      figure,
      below: extremes,
    };
  });
}

export function budgetCard({ board }: Analysis): HTMLElement {
  return figureCard('budget', 'Score against budget', (redraw) => {
    const value = settingAmong('against-budget', ['normalized', 'score']) ?? 'normalized';
    const options = [
      ['normalized', scaleOf(board).name],
      ['score', 'raw score'],
    ] as const;
    return {
      controls: [menu({ key: 'against-budget', label: 'Show', options, value }, redraw)],
      figure: budgetFigure(board, value),
    };
  });
}

export function timeCard({ set, board }: Analysis): HTMLElement {
  return figureCard('time', 'Time used', () => ({ figure: timeFigure(set, board) }));
}
