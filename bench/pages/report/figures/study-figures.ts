import type { StudySummary } from '../../../tune/summary/summary.ts';
import { ablationFigure } from './ablation.ts';
import { effectsFigure } from './effects.ts';
import type { Figure } from './figure.ts';
import { progressFigure, validationFigure } from './study.ts';

export interface StudyFigures {
  validation?: Figure;
  /** For each class of cases. */
  classes: { progress?: Figure; effects?: Figure; ablation?: Figure }[];
}

/** All figures of the study at `index` among a report's, named apart: `study-progress`, `study2-progress-class3`. */
export function studyFigures(study: StudySummary, index: number): StudyFigures {
  const named = (figure: Figure | undefined, ending: string): Figure | undefined =>
    figure && { ...figure, name: figure.name.replace('study', index === 0 ? 'study' : `study${index + 1}`) + ending };
  return {
    validation: named(validationFigure(study), ''),
    classes: study.classes.map((part, at) => {
      const ending = study.classes.length > 1 ? `-class${at + 1}` : '';
      return {
        progress: named(progressFigure(study, part), ending),
        effects: named(effectsFigure(study, part), ending),
        ablation: named(ablationFigure(part), ending),
      };
    }),
  };
}
