import type { InstanceTable } from '../stats/instances.ts';
import { type Block, boldLegend, notesOf, render, splitToFit } from './blocks.ts';
import { titleOf } from './columns.ts';
import type { Format } from './formats.ts';
import { instanceCells, instanceColumns } from './instance-columns.ts';

function blocksOf(table: InstanceTable, format: Format): Block[] {
  if (table.cases === 0) return [{ lines: ['The results share no case.'] }, notesOf(table)];
  const columns = instanceColumns(table);
  const keys = columns.filter(({ group }) => group === undefined);
  const groups = table.strategies.map((name) => columns.filter(({ group }) => group === name));
  const mark = table.strategies.length < 2 ? '' : ` (${boldLegend(format)})`;
  return [{ lines: [titleOf(table) + mark] }, ...splitToFit(keys, groups, format), notesOf(table)];
}

/** The per-instance table as text that ends with a line end. The `csv` form has a row for each case and strategy. */
export function formatInstances(table: InstanceTable, format: Format = 'table'): string {
  return render(format, { data: table, rows: () => instanceCells(table), blocks: () => blocksOf(table, format) });
}
