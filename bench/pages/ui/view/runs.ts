// The views of runs and studies: all of them, and one.

import { commandLine } from '../../../core/command-line.ts';
import { printable } from '../../../core/printable.ts';
import { listed } from '../../../core/wording.ts';
import { columnMaker, leftAligned } from '../../../format/columns.ts';
import { commandBox } from '../../page/command.ts';
import { type Child, element } from '../../page/element.ts';
import { cardHeading, table } from '../../report/view/card.ts';
import { contentsView } from '../../report/view/contents-view.ts';
import { region } from '../../report/view/controls.ts';
import { paged } from '../../report/view/paging.ts';
import { progressLine } from '../../report/view/progress.ts';
import type { RunData, RunRow, RunsData } from '../data.ts';
import { dateText, link } from './links.ts';

export const runLink = ({ folder }: RunRow): HTMLElement => link(folder, { view: 'run', run: folder });

/** The counts of runs that still play stand in the strip above every view, which alone is drawn anew at each pulse. */
function stateOf(run: RunRow): HTMLElement {
  return run.state === 'playing'
    ? element('div', { class: 'progress playing' }, element('span', { class: 'badge' }, 'playing'))
    : progressLine(run);
}

export function runsView({ runs }: RunsData): Child[] {
  const build = (redraw: () => void): Child[] => {
    const [rows, pager] = paged(runs, { key: 'page', noun: 'run' }, redraw);
    const column = columnMaker(rows);
    const [folder, state] = [column('run', (run) => run.folder), column('jobs', (run) => run.state)].map(leftAligned);
    const others = [
      column('kind', ({ kind }) => kind),
      column('note', ({ note }) => note),
      column('strategies', ({ strategies }) => listed(strategies)),
      column('begun', ({ startedAt }) => dateText(startedAt)),
    ].map(leftAligned);
    const grid = table([folder, state, ...others], (own, row) =>
      own === folder ? runLink(rows[row]) : own === state && stateOf(rows[row]),
    );
    return [cardHeading('Runs and studies'), grid, pager];
  };
  return [region(build, { id: 'runs', class: 'card' })];
}

export function runView({ run, contents }: RunData): Child[] {
  const { folder, note, startedAt, state, kind } = run;
  const heading = element(
    'div',
    { class: 'masthead' },
    element('h2', { class: 'part' }, printable(note ? `${folder}: ${note}` : folder)),
    element('span', { class: 'muted' }, `begun ${dateText(startedAt)}`),
  );
  const resume = commandBox('Finish it', commandLine(['stratbench', 'resume', folder]));
  return [
    kind === 'batch' && heading,
    state === 'stopped' && element('section', { class: 'card' }, progressLine(run), resume),
    ...contentsView(contents),
  ];
}
