// Tables for people, before any layout: the same cells serve a terminal, a document and a page.

import { counted, figureAmong } from '../core/wording.ts';
import type { Basis } from '../stats/leaderboard.ts';
import { scaleOf } from '../stats/scale.ts';

export interface Column {
  title: string;
  cells: string[];
  /** Set for words; figures stand to the right. */
  left?: boolean;
  /** For each cell, whether it stands out as the best. */
  bold?: boolean[];
  /** A heading that neighbouring columns share, above their titles. */
  group?: string;
}

/** Makes the columns of a table of `rows`. */
export function columnMaker<Row>(
  rows: readonly Row[],
): (title: string, cell: (row: Row) => string | undefined) => Column {
  return (title, cell) => ({ title, cells: rows.map((row) => cell(row) ?? '') });
}

export const leftAligned = (column: Column): Column => ({ ...column, left: true });

/** `text(value)`, for a value that may be missing. */
export function ifSet(value: number | undefined, text: (value: number) => string): string | undefined {
  return value === undefined ? undefined : text(value);
}

/** A column of raw figures, in which a `missing` one stands as that text. */
export function figureColumn(title: string, values: (number | undefined)[], missing = ''): Column {
  const text = figureAmong(values);
  return { title, cells: values.map((value) => ifSet(value, text) ?? missing) };
}

/** The column of what ranks. */
export function objectiveColumn(rule: Basis, values: (number | undefined)[]): Column {
  const { full, name, text } = scaleOf(rule);
  return full === undefined
    ? figureColumn(name, values)
    : { title: 'normalized', cells: values.map((value) => ifSet(value, text) ?? '') };
}

export function titleOf({ problem, cases, better, scoring }: Basis): string {
  const facts = [
    counted(cases, 'case'),
    `${better} is better`,
    ...(scoring === 'relative' ? [] : [`${scoring} scoring`]),
  ];
  return `${problem === undefined ? '' : `${problem}: `}${facts.join(', ')}`;
}
