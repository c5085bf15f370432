import type { Cell } from '../core/csv.ts';
import { pValueText } from '../core/wording.ts';
import type { Comparison } from '../stats/compare.ts';
import { type Block, notesOf, render, splitToFit } from './blocks.ts';
import { columnMaker, leftAligned, titleOf } from './columns.ts';
import type { Format } from './formats.ts';

const LEGEND =
  'A is the chance that a run of the first strategy beats one of the second. p is of the Mann-Whitney test over the repeats, corrected for all cases and pairs.';

function csvRows({ pairs }: Comparison): Cell[][] {
  return [
    ['strategy', 'other', 'case', 'repeats', 'other_repeats', 'effect', 'p', 'corrected_p', 'outcome'],
    ...pairs.flatMap(({ strategy, other, byCase = [] }) =>
      byCase.map((test) => [
        strategy,
        other,
        test.case,
        ...test.repeats,
        test.effect,
        test.p,
        test.correctedP,
        test.outcome,
      ]),
    ),
  ];
}

function blocksOf(comparison: Comparison, format: Format): Block[] {
  const { pairs, verdict } = comparison;
  const groups = pairs.map(({ strategy, other, byCase = [] }) => {
    const column = columnMaker(byCase);
    return [
      column('A', ({ effect }) => effect.toFixed(2)),
      column('p', ({ correctedP }) => pValueText(correctedP)),
      leftAligned(column('outcome', ({ outcome }) => outcome)),
    ].map((one) => ({ ...one, group: `${strategy} vs ${other}` }));
  });
  const cases = leftAligned(columnMaker(pairs[0]?.byCase ?? [])('case', (test) => test.case));
  const tables =
    pairs.length === 0 ? [] : [{ lines: [titleOf(comparison), LEGEND] }, ...splitToFit([cases], groups, format)];
  return [...tables, notesOf(comparison), { lines: verdict }];
}

/** The tests on each case of a comparison that was made with `perCase`. */
export function formatCaseTests(comparison: Comparison, format: Format = 'table'): string {
  return render(format, {
    data: comparison,
    rows: () => csvRows(comparison),
    blocks: () => blocksOf(comparison, format),
  });
}
