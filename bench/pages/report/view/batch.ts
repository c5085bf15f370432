// The part of the page for batches: the reader's filters, and every card drawn from what they keep.
import { printable } from '../../../core/printable.ts';
import { isNormalized } from '../../../core/scoring.ts';
import { counted, figure, whole } from '../../../core/wording.ts';
import { compare } from '../../../stats/compare.ts';
import { leaderboard } from '../../../stats/leaderboard.ts';
import type { ResultSet, RunRecord } from '../../../stats/result-set.ts';
import { keepJobs } from '../../../stats/select.ts';
import { filterResults } from '../../../stats/where.ts';
import { type Child, element } from '../../page/element.ts';
import type { Contents } from '../contents.ts';
import { shortNames } from '../figures/labels.ts';
import { paperFigures } from '../figures/paper.ts';
import { figureCard, verdictCard } from './card.ts';
import { casesCard } from './cases-card.ts';
import { fold, mark, menu, type Redraw, refill, searchBox, setting, settings } from './controls.ts';
import { failuresCard, failuresOf } from './failures-card.ts';
import { type Analysis, budgetCard, differencesCard, heatMapCard, leaderboardCard, timeCard } from './figure-cards.ts';
import { instancesCard } from './instances-card.ts';
import { progressLine } from './progress.ts';

/** More switches than this are folded away. */
const MAX_SWITCHES = 12;
/** In pixels. */
const WIDEST_SWITCH = 260;
const BEST = '';

/** The results that pass the reader's filters. */
function kept(all: ResultSet, where: string): ResultSet {
  const hidden = new Set(settings('hide'));
  const fitting = filterResults(all, where === '' ? [] : where);
  return keepJobs(fitting, (job) => !hidden.has(fitting.strategies[fitting.jobs.strategy[job]].name));
}

function baselineOf({ strategies }: ResultSet, { choices }: Contents): string {
  const allowed = [BEST, ...strategies.map(({ name }) => name)];
  return allowed.find((name) => name === (setting('baseline') ?? choices.baseline)) ?? BEST;
}

function strategySwitches({ strategies }: ResultSet, redraw: Redraw): Child {
  const switches = (): Child[] => {
    const hidden = new Set(settings('hide'));
    const short = shortNames(
      strategies.map(({ name }) => name),
      WIDEST_SWITCH,
    );
    const labels = strategies.map(({ name }, index) => {
      const box = element('input', { id: `show-${index}`, type: 'checkbox', checked: !hidden.has(name) });
      box.addEventListener('change', () => {
        mark('hide', name, !box.checked);
        redraw();
      });
      return element('label', { class: 'switch', title: printable(name) }, box, element('span', {}, short[index]));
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

function baselineMenu(set: ResultSet, contents: Contents, redraw: Redraw): Child {
  const options = [[BEST, 'the best of each case'] as const, ...set.strategies.map(({ name }) => name)];
  const baseline = { key: 'baseline', label: 'Relative to', options, value: baselineOf(set, contents) };
  return set.strategies.length > 1 && menu(baseline, redraw);
}

function unfinished({ runs }: ResultSet): RunRecord[] {
  return runs.filter(({ done = 0, planned = 0 }) => done < planned);
}

/** Where `ui` serves the page, it has the progress of runs above all else. */
function progressCard(set: ResultSet, { isLive, isServed }: Contents): Child {
  const lines = unfinished(set).map(({ folder = '', done = 0, planned }) =>
    progressLine({ done, planned, state: isLive ? 'playing' : 'stopped' }, printable(folder)),
  );
  return lines.length > 0 && !isServed && element('section', { id: 'progress', class: 'card' }, ...lines);
}

function summary({ set, board, comparison }: Analysis): HTMLElement {
  const lone = board.rows.length === 1 ? board.rows[0] : undefined;
  const facts = [
    `${whole(set.strategies.length)} ${set.strategies.length === 1 ? 'strategy' : 'strategies'}`,
    counted(board.cases, 'case'),
    counted(set.jobs.case.length, 'job'),
    ...(lone?.meanScore === undefined
      ? []
      : [`mean ${lone.failures > 0 ? 'valid ' : ''}score ${figure(lone.meanScore)}`]),
    `${set.better} is better`,
    ...(set.scoring === 'relative' ? [] : [`${set.scoring} scoring`]),
  ];
  const verdicts = set.strategies.length > 1 ? comparison.verdict : [];
  const twoScales = `The verdict measures a gap against the best score of each case. The leaderboard divides by the scores of ${board.baseline}, so the same gap has another size there.`;
  const scales = verdicts.length > 0 && board.baseline !== undefined && isNormalized(set.scoring) ? [twoScales] : [];
  const sofar = unfinished(set).length > 0 && verdicts.length > 0 ? ['Unfinished, so this may change:'] : [];
  return verdictCard('summary', [...sofar, ...verdicts], [facts.join(' · '), ...scales, ...board.notes]);
}

function cards(set: ResultSet, all: ResultSet, contents: Contents): Child[] {
  if (set.strategies.length === 0) return [element('p', { class: 'card' }, 'No result passes these filters.')];
  const baseline = baselineOf(set, contents) || undefined;
  const board = leaderboard(set, { baseline });
  const analysis = { set, board, comparison: compare(set, { baseline }), contents };
  const forPaper = paperFigures(set, analysis.comparison, contents.choices.target).map((one) =>
    figureCard(one.name, one.title, () => ({ figure: one })),
  );
  const figures = [heatMapCard, differencesCard, budgetCard]
    .map((card) => card(analysis))
    .concat(forPaper, timeCard(analysis))
    .filter((card) => card.querySelector('figure'));
  // Beside the best ever, the cases say the most.
  const isAboutCases = contents.records !== undefined;
  return [
    summary(analysis),
    (set.strategies.length > 1 || !isAboutCases) && leaderboardCard(analysis),
    isAboutCases && casesCard(analysis),
    figures.length > 0 && element('div', { class: 'pairs' }, ...figures),
    instancesCard(analysis),
    failuresCard('failures', failuresOf(set, all, contents.failures), contents),
    !isAboutCases && casesCard(analysis),
  ];
}

export function batchView(all: ResultSet, contents: Contents): Child[] {
  if (all.strategies.length === 0) {
    const lines = [contents.isLive || contents.isServed ? 'No results yet.' : 'No results.', ...all.notes];
    return [progressCard(all, contents), element('p', { id: 'summary', class: 'card' }, printable(lines.join(' ')))];
  }
  const [results, baseline] = [element('div', { class: 'stack' }), element('div', { class: 'controls' })];
  const redraw = (): void => {
    const set = kept(all, where.text());
    refill(baseline, () => [baselineMenu(set, contents, redraw)]);
    refill(results, () => cards(set, all, contents));
  };
  const check = (text: string): unknown => filterResults(all, text);
  const where = searchBox(
    { key: 'where', label: 'Only cases with', placeholder: exampleCondition(all), check },
    redraw,
  );
  redraw();
  const controls = element('div', { class: 'controls' }, where.node, baseline);
  return [
    progressCard(all, contents),
    element('section', { class: 'filters', 'aria-label': 'Filters' }, strategySwitches(all, redraw), controls),
    results,
  ];
}
