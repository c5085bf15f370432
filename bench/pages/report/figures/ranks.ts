// Demšar's critical-difference diagram.
import * as Plot from '@observablehq/plot';
import { ticks } from 'd3-array';
import { counted, pValuePhrase } from '../../../core/wording.ts';
import type { Comparison } from '../../../stats/compare.ts';
import type { Friedman } from '../../../stats/friedman.ts';
import { LEVEL } from '../../../stats/interval.ts';
import { BLUE, type Canvas, type Figure, firstOnly, MAX_ROWS, plot } from './figure.ts';
import { shortNames, widthOf } from './labels.ts';

/** In pixels. */
const ROW = 20;
const BAR = 8;
const TOP = 62;
/** Below this width, all names stand on one side. */
const NARROW = 500;

function draw(canvas: Canvas, title: string, { ranks: all, groups, criticalDifference }: Friedman): SVGSVGElement {
  const ranks = all.slice(0, MAX_ROWS);
  const rankOf = new Map(all.map(({ name, meanRank }) => [name, meanRank]));
  const onLeft = canvas.width < NARROW ? ranks.length : Math.ceil(ranks.length / 2);
  const names = shortNames(
    ranks.map(({ name }) => name),
    canvas.width * (onLeft === ranks.length ? 0.48 : 0.3) - 44,
  );
  const worst = Math.max(all.length, 1 + criticalDifference);
  const bars = groups.slice(0, MAX_ROWS).map((group, index) => ({
    x1: rankOf.get(group[0]),
    x2: rankOf.get(group[group.length - 1]),
    y: BAR * (index + 1.5),
  }));
  const arms = ranks.map(({ meanRank }, index) => ({
    x: meanRank,
    end: index < onLeft ? 1 : worst,
    y: BAR * (bars.length + 1) + ROW * (0.7 + (index < onLeft ? index : ranks.length - 1 - index)),
    text: `${names[index]} (${meanRank.toFixed(2)})`,
  }));
  const [left, right] = [arms.slice(0, onLeft), arms.slice(onLeft)];
  const marginFor = (side: typeof arms): number => widthOf(side.map(({ text }) => text)) + 14;
  const depth = BAR * (bars.length + 1) + ROW * (onLeft + 0.4);
  return plot(canvas, title, {
    height: TOP + depth,
    marginTop: TOP,
    marginBottom: 0,
    marginLeft: marginFor(left),
    marginRight: marginFor(right),
    x: {
      domain: [1, worst],
      axis: 'top',
      label: null,
      ticks: ticks(1, all.length, Math.min(all.length, canvas.width / 90)).filter(Number.isInteger),
      tickFormat: 'd',
    },
    y: { domain: [depth, 0], axis: null },
    marks: [
      Plot.ruleY([0], { x1: 1, x2: all.length }),
      Plot.ruleY([0], { x1: 1, x2: 1 + criticalDifference, dy: -34, marker: 'tick' }),
      Plot.text([`CD = ${criticalDifference.toFixed(2)}`], { frameAnchor: 'top-left', dy: -54 }),
      Plot.text(['Mean rank'], { frameAnchor: 'top-left', textAnchor: 'end', dx: -14, dy: -20 }),
      Plot.ruleX(arms, { x: 'x', y1: 0, y2: 'y' }),
      Plot.ruleY(arms, { y: 'y', x1: 'x', x2: 'end' }),
      Plot.ruleY(bars, { x1: 'x1', x2: 'x2', y: 'y', stroke: BLUE, strokeWidth: 4, strokeLinecap: 'square' }),
      Plot.text(left, { x: 'end', y: 'y', text: 'text', textAnchor: 'end', dx: -5 }),
      Plot.text(right, { x: 'end', y: 'y', text: 'text', textAnchor: 'start', dx: 5 }),
    ],
  });
}

/** Undefined for fewer than three strategies. */
export function ranksFigure({ friedman, cases }: Comparison): Figure | undefined {
  if (friedman === undefined) return undefined;
  const { ranks, groups, criticalDifference, p } = friedman;
  const title = 'Mean ranks';
  const test = `Friedman's test ${p <= LEVEL ? 'finds that they differ' : 'does not tell them apart'}, ${pValuePhrase(p)}.`;
  return {
    name: 'ranks',
    title,
    caption: `Each strategy's mean rank over ${counted(cases, 'case')}; 1 is the best. ${test} A thick bar joins those that Nemenyi's test does not tell apart, at the critical difference (CD).${firstOnly(Math.min(MAX_ROWS, ranks.length), ranks.length)}`,
    rows: () => [
      ['strategy', 'mean_rank', 'groups', 'critical_difference', 'friedman_p'],
      ...ranks.map(({ name, meanRank }) => {
        const own = groups.flatMap((group, index) => (group.includes(name) ? index + 1 : []));
        return [name, meanRank, own.join(' '), criticalDifference, p];
      }),
    ],
    draw: (canvas) => draw(canvas, title, friedman),
  };
}
