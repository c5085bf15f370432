import { resolve } from 'node:path';
import { sourceFolder, type Version, versions } from '../batch/history.ts';
import { printableLines } from '../core/printable.ts';
import { whole } from '../core/wording.ts';
import { notesOf, render } from '../format/blocks.ts';
import { columnMaker, ifSet, leftAligned, titleOf } from '../format/columns.ts';
import { loadResults } from '../load/load.ts';
import { leaderboard } from '../stats/leaderboard.ts';

function isOf({ variant: { label, source } }: Version, strategy: string): boolean {
  return label === strategy || (source.kind === 'file' ? source.file === resolve(strategy) : source.name === strategy);
}

/** The versions, oldest first, each with its best normalized score among all that the same runs hold. */
export async function historyTable(problem: string, strategy?: string): Promise<string> {
  const listed = versions(problem)
    .filter((version) => strategy === undefined || isOf(version, strategy))
    .sort((a, b) => Date.parse(a.manifest.startedAt) - Date.parse(b.manifest.startedAt));
  if (listed.length === 0) return printableLines(`No batch of ${strategy ?? problem} was run from this folder.`);
  const board = leaderboard(await loadResults(listed.flatMap(({ runs }) => runs)));
  const column = columnMaker(listed);
  const columns = [
    leftAligned(column('version', ({ variant }) => variant.version)),
    leftAligned(column('first run', ({ manifest }) => new Date(manifest.startedAt).toLocaleString('sv').slice(0, -3))),
    leftAligned(column('strategy', ({ variant }) => variant.label)),
    column('normalized', ({ variant }) =>
      ifSet(board.rows.find((row) => row.version === variant.version)?.normalized, whole),
    ),
    leftAligned(column('note', ({ note }) => note)),
  ];
  const blocks = [{ lines: [titleOf(board)] }, { columns }, notesOf(board)];
  const sources = listed.flatMap((version) =>
    sourceFolder(version) ? [`${version.variant.version}  ${sourceFolder(version)}`] : [],
  );
  const table = render('table', { data: undefined, rows: () => [], blocks: () => blocks });
  return sources.length === 0
    ? table.trimEnd()
    : `${table}\nEach version's files, as they were:\n${printableLines(sources.join('\n'))}`;
}
