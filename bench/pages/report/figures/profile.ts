import { counted } from '../../../core/wording.ts';
import { performanceProfile } from '../../../stats/profile.ts';
import type { ResultSet } from '../../../stats/result-set.ts';
import { bestCurves, drawCurves } from './curves.ts';
import { type Figure, firstOnly, numberAxis, SHARE_AXIS, sideAxis } from './figure.ts';

/** Dolan and Moré's performance profiles. Undefined where scores have no ratio, or where all ratios are 1. */
export function profileFigure(set: ResultSet, bestFirst: string[]): Figure | undefined {
  const data = performanceProfile(set);
  if (!data?.curves.some(({ points }) => points[0].share < 1)) return undefined;
  const title = 'Performance profile';
  const curves = bestCurves(data.curves, bestFirst, ({ points }) =>
    points.map(({ ratio, share }) => ({ x: ratio, y: share })),
  );
  const x = numberAxis('Factor from the best (log scale)', {
    tickFormat: (ratio) => String(Number(ratio.toPrecision(12))),
  });
  return {
    name: 'profile',
    title,
    caption: `The share of the ${counted(data.cases, 'case')} on which a strategy's mean score is within each factor of the best one. Higher is better; a failed case is never reached.${firstOnly(curves.length, data.curves.length)}`,
    rows: () => [
      ['strategy', 'ratio', 'share'],
      ...data.curves.flatMap(({ name, points }) => points.map(({ ratio, share }) => [name, ratio, share])),
    ],
    draw: (canvas) => drawCurves(canvas, title, curves, { x, y: sideAxis('Cases', SHARE_AXIS) }),
  };
}
