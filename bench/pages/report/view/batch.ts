// The part of the page for batches: the reader's filters, and every card drawn from what they keep.
import { InputError } from '../../../../problems/input-error.ts';
import { printable } from '../../../core/printable.ts';
import { counted, whole } from '../../../core/wording.ts';
import { compare } from '../../../stats/compare.ts';
import { leaderboard } from '../../../stats/leaderboard.ts';
import type { ResultSet } from '../../../stats/result-set.ts';
import { keepJobs } from '../../../stats/select.ts';
import { filterResults } from '../../../stats/where.ts';
import { type Child, element } from '../../page/element.ts';
import type { Contents } from '../contents.ts';
import { verdictCard } from './card.ts';
import { casesCard } from './cases-card.ts';
import { fold, mark, menu, type Redraw, region, searchBox, setting, settingAmong, settings } from './controls.ts';
import { failuresCard, failuresOf } from './failures-card.ts';
import { type Analysis, budgetCard, differencesCard, heatMapCard, leaderboardCard, timeCard } from './figure-cards.ts';

/** More switches than this are folded away. */
const MAX_SWITCHES = 12;
const BEST = '';

/** The results that pass the reader's filters. Conditions are parted by `;`. */
function kept(all: ResultSet): ResultSet {
  const hidden = new Set(settings('hide'));
  const conditions = (setting('where') ?? '').split(';').filter((condition) => condition.trim() !== '');
  const fitting = filterResults(all, conditions);
  return keepJobs(fitting, (job) => !hidden.has(fitting.strategies[fitting.jobs.strategy[job]].name));
}

function baselineOf({ strategies }: ResultSet, { choices }: Contents): string {
  const allowed = [BEST, ...strategies.map(({ name }) => name)];
  return settingAmong('baseline', allowed) ?? allowed.find((name) => name === choices.baseline) ?? BEST;
}

function strategySwitches({ strategies }: ResultSet, redraw: Redraw): Child {
  const switches = (): Child[] => {
    const hidden = new Set(settings('hide'));
    const labels = strategies.map(({ name }, index) => {
      const box = element('input', { id: `show-${index}`, type: 'checkbox', checked: !hidden.has(name) });
      box.addEventListener('change', () => {
        mark('hide', name, !box.checked);
        redraw();
      });
      return element('label', { class: 'switch' }, box, element('span', {}, printable(name)));
    });
    return [element('div', { class: 'controls', role: 'group', 'aria-label': 'Strategies shown' }, ...labels)];
  };
  if (strategies.length > MAX_SWITCHES) return fold('strategies', ['Choose strategies'], switches);
  return strategies.length > 1 && switches()[0];
}

/** A condition that these results can meet, to show the form. */
function exampleCondition({ cases }: ResultSet): string {
  const [name, values] = Object.entries(cases.features)[0] ?? ['case', cases.name];
  return printable(`as in ${name}${typeof values[0] === 'number' ? '>=' : '='}${values[0] ?? 1}`);
}

function filters(all: ResultSet, contents: Contents, redraw: Redraw): HTMLElement {
  const options = [[BEST, 'the best of each case'] as const, ...all.strategies.map(({ name }) => name)];
  const baseline = { key: 'baseline', label: 'Relative to', options, value: baselineOf(all, contents) };
  return element(
    'section',
    { class: 'filters', 'aria-label': 'Filters' },
    strategySwitches(all, redraw),
    element(
      'div',
      { class: 'controls' },
      searchBox('where', 'Only cases with', exampleCondition(all), redraw),
      all.strategies.length > 1 && menu(baseline, redraw),
    ),
  );
}

function summary({ set, board, comparison }: Analysis): HTMLElement {
  const facts = [
    `${whole(set.strategies.length)} ${set.strategies.length === 1 ? 'strategy' : 'strategies'}`,
    counted(board.cases, 'case'),
    counted(set.jobs.case.length, 'job'),
    `${set.better} is better`,
    ...(set.scoring === 'rank' ? ['rank scoring'] : []),
  ];
  const verdicts = set.strategies.length > 1 ? comparison.verdict : [];
  return verdictCard('summary', verdicts, [facts.join(' · '), ...board.notes]);
}

function cards(all: ResultSet, contents: Contents): Child[] {
  const set = kept(all);
  if (set.strategies.length === 0) return [element('p', { class: 'card' }, 'No result passes these filters.')];
  const baseline = baselineOf(set, contents) || undefined;
  const board = leaderboard(set, { baseline });
  const analysis = { set, board, comparison: compare(set, { baseline }), choices: contents.choices };
  const figures = [heatMapCard, differencesCard, budgetCard, timeCard].map((card) => card(analysis));
  // A card that has only a remark goes after those that have a figure.
  const [full, empty] = [true, false].map((has) =>
    figures.filter((card) => Boolean(card.querySelector('figure')) === has),
  );
  return [
    summary(analysis),
    leaderboardCard(analysis),
    full.length > 0 && element('div', { class: 'pairs' }, ...full),
    failuresCard('failures', failuresOf(set, all, contents.failures)),
    casesCard(analysis),
    ...empty,
  ];
}

export function batchView(all: ResultSet, contents: Contents): Child[] {
  if (all.strategies.length === 0) {
    const lines = [contents.isLive ? 'No results yet.' : 'No results.', ...all.notes];
    return [element('p', { id: 'summary', class: 'card' }, printable(lines.join(' ')))];
  }
  let redrawCards: Redraw = () => {};
  const results = region(
    (redraw) => {
      redrawCards = redraw;
      try {
        return cards(all, contents);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return [element('p', { class: 'card mistake', role: 'alert' }, error.message)];
      }
    },
    { class: 'stack' },
  );
  return [filters(all, contents, redrawCards), results];
}
