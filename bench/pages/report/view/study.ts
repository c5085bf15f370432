// The part of the page for a tuning study.

import { printable } from '../../../core/printable.ts';
import { findings, heading, parameterTable } from '../../../tune/summary/blocks.ts';
import { type Child, element } from '../../page/element.ts';
import type { Contents, StudyContents } from '../contents.ts';
import { studyFigures } from '../figures/study-figures.ts';
import { figureCard, table, verdictCard } from './card.ts';
import { failuresCard } from './failures-card.ts';

const TOO_EARLY = 'No trial has given a valid answer.';

/** `index` is the study's among those of the report. */
export function studyView(
  { folder, note, summary, failures, remarks }: StudyContents,
  index: number,
  contents: Contents,
): Child[] {
  const id = `study-${index}`;
  const figures = studyFigures(summary, index);
  const statements =
    summary.state === 'failed'
      ? ['The study failed: no job gave a valid answer.']
      : summary.classes.map(({ label, statement }) => (label === '' ? statement : `With ${label}: ${statement}`));
  const classCards = summary.classes.flatMap((part, at) => {
    const { progress, effects } = figures.classes[at];
    const ending = part.label === '' ? '' : ` with ${part.label}`;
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
    ];
  });
  return [
    element('h2', { class: 'part' }, printable(`Study ${folder}${note ? `: ${note}` : ''}`)),
    verdictCard(id, statements, [...heading(summary).lines, ...remarks]),
    figures.validation && figureCard(`${id}-validation`, 'Validation', () => ({ figure: figures.validation })),
    ...classCards,
    failuresCard(`${id}-failures`, failures, contents),
  ];
}
