import { toCsv } from '../../../core/csv.ts';
import { instanceCells, instanceColumns } from '../../../format/instance-columns.ts';
import { type Child, element } from '../../page/element.ts';
import { MAX_ROWS } from '../figures/figure.ts';
import { hasRepeats, paperTable } from '../figures/paper.ts';
import { cardHeading, downloadButton, table } from './card.ts';
import { region } from './controls.ts';
import type { Analysis } from './figure-cards.ts';
import { paged } from './paging.ts';

const ABOUT =
  'The best, the mean and the standard deviation of the valid scores, and the mean time. Bold marks the best of a case.';

export function instancesCard({ set, board }: Analysis): Child {
  const instances = paperTable(set, board);
  if (instances === undefined) return undefined;
  const strategies = instances.strategies.slice(0, MAX_ROWS);
  return region(
    (redraw) => {
      const [rows, pager] = paged(instances.rows, { key: 'instances-page', noun: 'instance' }, redraw);
      return [
        cardHeading(
          'Each instance',
          downloadButton('instances', 'csv', () => toCsv(instanceCells(instances))),
        ),
        table(instanceColumns({ ...instances, strategies, rows })),
        pager,
        element('p', { class: 'findings muted' }, hasRepeats(board) ? ABOUT : 'Bold marks the best of a case.'),
      ];
    },
    { id: 'instances', class: 'card', role: 'region', 'aria-label': 'Each instance' },
  );
}
