// The part of the page for a tuning study.

import { commandLine } from '../../../core/command-line.ts';
import { printable } from '../../../core/printable.ts';
import { ablationTable, findings, heading, parameterTable, settingLine } from '../../../tune/summary/blocks.ts';
import type { ClassSummary } from '../../../tune/summary/summary.ts';
import { commandBox } from '../../page/command.ts';
import { type Child, element } from '../../page/element.ts';
import type { Contents, StudyContents } from '../contents.ts';
import { studyFigures } from '../figures/study-figures.ts';
import { figureCard, table, verdictCard } from './card.ts';
import { failuresCard } from './failures-card.ts';

const TOO_EARLY = 'No trial has given a valid answer.';

const endingOf = ({ label }: ClassSummary): string => (label === '' ? '' : ` with ${label}`);

/** What a finished study chose, in the forms that can be pasted. */
function settingBoxes({ summary, switches, folder }: StudyContents): Child[] {
  if (summary.state !== 'finished') return [];
  const boxes = summary.classes.flatMap((part, at) => {
    const name = part.verdict?.outcome === 'better' ? 'Tuned setting' : 'Defaults';
    const setting = commandBox(printable(name + endingOf(part)), settingLine(summary, part));
    return [setting, !!switches[at] && commandBox('As switches', switches[at])];
  });
  // Such a program may come from a scenario, whose problem `run` does not know.
  if (summary.switches !== undefined) return boxes;
  return [...boxes, commandBox('Play it', commandLine(['stratbench', 'run', summary.problem, `${folder}/best.json`]))];
}

/** `index` is the study's among those of the report. */
export function studyView(study: StudyContents, index: number, contents: Contents): Child[] {
  const { folder, note, summary, failures, remarks } = study;
  const id = `study-${index}`;
  const figures = studyFigures(summary, index);
  const statements =
    summary.state === 'failed'
      ? ['The study failed: no job gave a valid answer.']
      : summary.classes.map(({ label, statement }) => (label === '' ? statement : `With ${label}: ${statement}`));
  const classCards = summary.classes.flatMap((part, at) => {
    const { progress, effects, ablation } = figures.classes[at];
    const ending = endingOf(part);
    return [
      figureCard(`${id}-progress-${at}`, `Progress${ending}`, () => ({ figure: progress, otherwise: TOO_EARLY })),
      figureCard(`${id}-effects-${at}`, `Parameters${ending}`, () => ({
        figure: effects,
        otherwise: TOO_EARLY,
        below: effects && [
          table(parameterTable(part, summary.defaults).columns),
          element('p', { class: 'findings' }, printable(findings(part).join(' '))),
        ],
      })),
      ablation &&
        figureCard(`${id}-ablation-${at}`, `Ablation${ending}`, () => ({
          figure: ablation,
          below: [table(ablationTable(part).columns)],
        })),
    ];
  });
  const result = verdictCard(id, statements, [...heading(summary).lines, ...remarks]);
  result.append(element('div', {}, ...settingBoxes(study)));
  return [
    element('h2', { class: 'part' }, printable(`Study ${folder}${note ? `: ${note}` : ''}`)),
    result,
    figures.validation && figureCard(`${id}-validation`, 'Validation', () => ({ figure: figures.validation })),
    ...classCards,
    failuresCard(`${id}-failures`, failures, contents),
  ];
}
