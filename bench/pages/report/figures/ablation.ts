import * as Plot from '@observablehq/plot';
import { counted } from '../../../core/wording.ts';
import { percent } from '../../../tune/summary/statement.ts';
import type { AblationStep, ClassSummary } from '../../../tune/summary/summary.ts';
import { BLUE, type Figure, GREY, nameAxis, plot } from './figure.ts';
import { widthOf } from './labels.ts';
import { gainAxis, paramsText } from './study.ts';

const ROW = 30;

function label({ changes }: AblationStep): string {
  const count = Object.keys(changes).length;
  return count > 2 ? counted(count, 'change') : paramsText(changes);
}

/** The way from the defaults to the winner, a bar for each step. Undefined if the study measured none. */
export function ablationFigure(part: ClassSummary): Figure | undefined {
  if (part.ablation === undefined) return undefined;
  const { cases, steps } = part.ablation;
  const title = 'Where the gain comes from';
  const y = (_: unknown, row: number): number => row;
  const before = ({ total, step }: AblationStep): number => total.mean - step.mean;
  const reach = (side: 'low' | 'high') => (one: AblationStep) => before(one) + (one.step[side] ?? one.step.mean);
  const text = ({ step }: AblationStep): string => percent(step.mean);
  const fill = { value: ({ isClear }: AblationStep) => (isClear ? BLUE : GREY), scale: null };
  return {
    name: 'study-ablation',
    title,
    caption: `From the defaults to the winner, each row takes over more of its values. A bar is what that adds, with its 95% interval, measured on ${counted(cases, 'case')}; a grey one is not clear of the noise.`,
    rows: () => [
      ['changes', 'cases', 'step', 'ci_low', 'ci_high', 'is_clear', 'total', 'total_ci_low', 'total_ci_high'],
      ...steps.map(({ changes, step, total, isClear }) => [
        ...[paramsText(changes), cases, step.mean, step.low, step.high],
        ...[isClear, total.mean, total.low, total.high],
      ]),
    ],
    draw(canvas) {
      const marginRight = widthOf(steps.map(text)) + 18;
      return plot(canvas, title, {
        ...nameAxis(steps.map(label), canvas.width),
        height: steps.length * ROW + 50,
        marginTop: 8,
        marginRight,
        x: gainAxis(canvas, [...steps.map(reach('low')), ...steps.map(reach('high'))]),
        marks: [
          Plot.barX(steps, { y, x1: before, x2: ({ total }) => total.mean, fill, fillOpacity: 0.8, inset: 0 }),
          Plot.ruleX([0]),
          Plot.ruleY(steps, { y, x1: reach('low'), x2: reach('high'), marker: 'tick' }),
          Plot.text(steps, { y, text, frameAnchor: 'right', dx: marginRight - 2 }),
        ],
      });
    },
  };
}
