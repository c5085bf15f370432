// The views of versions: all in order, one with its cases, and two against each other.
import { printable } from '../../../core/printable.ts';
import { counted, timeText, whole } from '../../../core/wording.ts';
import { columnMaker, figureColumn, ifSet, leftAligned } from '../../../format/columns.ts';
import { commandBox } from '../../page/command.ts';
import { type Child, element } from '../../page/element.ts';
import { cardHeading, figureCard, table } from '../../report/view/card.ts';
import { contentsView } from '../../report/view/contents-view.ts';
import { menu, region, settingAmong } from '../../report/view/controls.ts';
import { paged } from '../../report/view/paging.ts';
import type { CompareData, Route, VersionData, VersionRow, VersionsData } from '../data.ts';
import { progressFigure } from '../progress-figure.ts';
import { addressOf, dateText, link } from './links.ts';

function progressCard(versions: VersionRow[], problem: string | undefined): Child {
  const budgets = [...new Set(versions.map(({ budget }) => budget).reverse())];
  return figureCard('progress', 'Progress against the best ever', (redraw) => {
    const value = settingAmong('budget', budgets) ?? budgets[0];
    const own = versions.filter(({ budget }) => budget === value);
    const figure = progressFigure(own, ({ id }) => addressOf({ view: 'version', problem, version: id }));
    const choice = budgets.length > 1 && menu({ key: 'budget', label: 'Under', options: budgets, value }, redraw);
    return figure
      ? { figure, controls: [choice] }
      : { otherwise: 'This needs two versions under one budget.', below: [choice] };
  });
}

function versionsTable(rows: VersionRow[], versions: VersionRow[], problem: string | undefined): HTMLElement {
  const column = columnMaker(rows);
  const before = rows.map((row) =>
    versions.slice(0, versions.indexOf(row)).findLast(({ budget }) => budget === row.budget),
  );
  const hasBudgets = versions.some(({ budget }) => budget !== versions[0].budget);
  const name = leftAligned(column('version', (row) => row.name));
  const changes = {
    title: 'compare',
    cells: before.map((row) => (row ? `with ${row.name}` : '')),
    left: true,
  };
  const columns = [
    name,
    column('relative', ({ relativeText }) => relativeText),
    column('rank', ({ rank }) => ifSet(rank, String)),
    changes,
    leftAligned(column('note', ({ note }) => note)),
    leftAligned(column('strategy', ({ strategy }) => strategy)),
    column('budget', ({ budget }) => (hasBudgets ? budget : undefined)),
    figureColumn(
      'mean',
      rows.map(({ mean }) => mean),
    ),
    column('cases', ({ cases }) => ifSet(cases, whole)),
    column('best on', ({ bests }) => ifSet(bests, whole)),
    column('failed', ({ failures }) => ifSet(failures, whole)),
    column('max time', ({ maxMs }) => ifSet(maxMs, timeText)),
    column('first run', ({ startedAt }) => dateText(startedAt)),
  ];
  return table(columns, (own, row) => {
    const { id } = rows[row];
    if (own === name) return link(own.cells[row], { view: 'version', problem, version: id });
    return (
      own === changes && before[row] && link(own.cells[row], { view: 'compare', problem, from: before[row].id, to: id })
    );
  });
}

export function versionsView(
  { versions, better, notes, isPending }: VersionsData,
  problem: string | undefined,
): Child[] {
  if (versions.length === 0) {
    const words = element(
      'p',
      {},
      'No batch that was started from this folder has results yet. This page shows them as they come.',
    );
    return [
      element('section', { class: 'card' }, words, commandBox('Try', 'stratbench run square-remover --budget 100ms')),
    ];
  }
  const about = [
    `The newest first; ${better} scores are better. Relative is the share of the best ever, and allows for which cases were played. The mean is of a version's own valid scores.`,
    versions.some(({ relative }) => relative === undefined) &&
      'It is blank for a version that an earlier judge scored, or that shares no case.',
    ...notes,
  ];
  const list = region(
    (redraw) => {
      const [rows, pager] = paged(versions.toReversed(), { key: 'page', noun: 'version' }, redraw);
      const remarks = element('p', { class: 'findings muted' }, printable(about.filter(Boolean).join(' ')));
      return [cardHeading('Versions'), versionsTable(rows, versions, problem), pager, !isPending && remarks];
    },
    { id: 'versions', class: 'card' },
  );
  const waiting = element('p', { class: 'card muted', role: 'status' }, 'Reading the results of all runs…');
  return [isPending ? waiting : progressCard(versions, problem), list];
}

const titleOf = ({ name, strategy, note }: VersionRow): string => `${name}, ${strategy}${note ? `: ${note}` : ''}`;

function versionMenu(versions: VersionRow[], key: keyof Route, label: string, chosen: VersionRow): HTMLElement {
  const hasBudgets = versions.some(({ budget }) => budget !== chosen.budget);
  const options = versions
    .toReversed()
    .map(({ id, name, note, strategy }) => [id, `${hasBudgets ? id : name} ${note ?? strategy}`] as const);
  return menu({ key, label, options, value: chosen.id, isRoute: true });
}

export function versionView(data: VersionData, problem: string | undefined): Child[] {
  const { versions, version, previous, best, contents } = data;
  const { id, relativeText, bests, budget, startedAt } = version;
  const facts = [
    relativeText && `${relativeText} of the best ever`,
    bests !== undefined && `equal to it on ${counted(bests, 'case')}`,
    budget,
    `first run ${dateText(startedAt)}`,
  ];
  const against = (words: string, from?: string): Child =>
    from !== undefined && link(`Against ${words}, ${from.split('@')[0]}`, { view: 'compare', problem, from, to: id });
  const heading = element(
    'div',
    { class: 'masthead' },
    element('h2', { class: 'part' }, printable(titleOf(version))),
    element('span', { class: 'muted' }, facts.filter(Boolean).join(' · ')),
    against('the one before', previous),
    best !== previous && against('the best', best),
    versions.length > 1 && element('div', { class: 'controls' }, versionMenu(versions, 'version', 'Version', version)),
  );
  return [heading, ...contentsView(contents)];
}

function diffCard(diff: string): HTMLElement {
  const styleOf = (line: string): string | false =>
    /^(\+\+\+|---) /.test(line) ? 'file' : ({ '+': 'added', '-': 'removed', '@': 'muted' }[line[0]] ?? false);
  const lines = diff
    .trimEnd()
    .split('\n')
    .map((line) => element('span', { class: styleOf(line) }, `${line.replace(/\r$/, '')}\n`));
  const none = element('p', { class: 'muted' }, 'Their stored sources and settings are the same.');
  const body = diff === '' ? none : element('pre', { class: 'diff', tabindex: 0 }, ...lines);
  return element('section', { id: 'diff', class: 'card' }, cardHeading('What changed'), body);
}

export function compareView({ versions, from, to, diff, contents, obstacle }: CompareData): Child[] {
  const menus = [versionMenu(versions, 'from', 'From', from), versionMenu(versions, 'to', 'to', to)];
  const controls = element('div', { class: 'controls' }, ...menus);
  const heading = element(
    'div',
    { class: 'masthead' },
    element('h2', { class: 'part' }, `${to.name} against ${from.name}`),
    controls,
  );
  if (contents === undefined) return [heading, element('p', { class: 'card' }, obstacle), diffCard(diff)];
  return [heading, diffCard(diff), ...contentsView(contents)];
}
