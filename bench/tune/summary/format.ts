import { commandLine } from '../../core/command-line.ts';
import { printable } from '../../core/printable.ts';
import { whole } from '../../core/wording.ts';
import { type Block, render } from '../../format/blocks.ts';
import { columnMaker, ifSet, leftAligned } from '../../format/columns.ts';
import type { Format } from '../../format/formats.ts';
import { fillIn } from '../../process/template.ts';
import { switchesOf } from '../../project/irace-problem.ts';
import { assignments } from '../study/candidates.ts';
import { ablationTable, findings, heading, parameterTable, settingLine } from './blocks.ts';
import { trialRows } from './files.ts';
import { percent } from './statement.ts';
import type { ClassSummary, StudySummary } from './summary.ts';

const TRIALS_SHOWN = 5;

function leadingTrials({ trials }: ClassSummary): Block {
  const leading = trials
    .filter(({ estimate }) => estimate !== undefined)
    .sort((one, other) => (other.estimate ?? 0) - (one.estimate ?? 0));
  const column = columnMaker(leading.slice(0, TRIALS_SHOWN));
  return {
    columns: [
      column('trial', ({ trial }) => String(trial)),
      column('estimate', ({ estimate }) => ifSet(estimate, percent)),
      column('jobs', ({ jobs }) => whole(jobs)),
      column('failed', ({ failures }) => (failures > 0 ? whole(failures) : undefined)),
      leftAligned(column('parameters', ({ params }) => assignments(params).join(' '))),
    ],
  };
}

function classBlocks(part: ClassSummary, { state, defaults }: StudySummary): Block[] {
  const hasResults = part.effects.length > 0;
  return [
    { lines: part.label === '' ? [] : [`Cases with ${part.label}`] },
    ...(hasResults && state === 'unfinished' ? [leadingTrials(part)] : []),
    ...(hasResults ? [parameterTable(part, defaults)] : []),
    ...(part.ablation ? [ablationTable(part)] : []),
    { lines: state === 'failed' ? [] : [...findings(part), part.statement] },
  ];
}

/** The chosen setting as the program's command line has it. Undefined unless it takes switches. */
export function switchesLine({ switches }: StudySummary, { setting }: ClassSummary): string | undefined {
  if (!Array.isArray(switches)) return switches && commandLine(switchesOf(switches, setting));
  const params = Object.fromEntries(Object.entries(setting).map(([name, value]) => [name, String(value)]));
  return switches.flatMap((placeholder) => fillIn(placeholder, { params }) || []).join(' ');
}

/** The whole chosen setting, one line a class, ready for a shell. Before them come the switches of a program that takes some. */
function shellLines(summary: StudySummary): string[] {
  const { classes, switches } = summary;
  const asSwitches = (part: ClassSummary): string => `As switches: ${switchesLine(summary, part)}`;
  const writers = [...(switches ? [asSwitches] : []), (part: ClassSummary) => settingLine(summary, part)];
  return writers.flatMap((write) =>
    classes.map((part) => printable(write(part) + (part.label && `  # ${part.label}`))),
  );
}

/** As CSV it is the list of trials, and as JSON the summary itself. */
export function formatStudy(summary: StudySummary, format: Format = 'table'): string {
  const text = render(format, {
    data: summary,
    rows: () => trialRows(summary),
    blocks: () => [heading(summary), ...summary.classes.flatMap((part) => classBlocks(part, summary))],
  });
  // These lines are for pasting, so they are not wrapped.
  return format === 'table' && summary.state === 'finished' ? `${text}\n${shellLines(summary).join('\n')}\n` : text;
}
