// What rare disasters cost a candidate: crashes, time-outs, and scores many times worse than a case's others.
// They set in at a threshold and a study sees few of them, so they are modelled apart from the scores, by trees that
// are drawn from their posterior. Between the last safe point and the first that failed, the cost rises gradually.
import type { Random } from '../../../problems/random.ts';
import type { Axis } from '../axis.ts';
import type { Point } from '../space.ts';

const TREES = 24;
const MAX_DEPTH = 6;
const HOPEFUL_QUANTILE = 0.4;

/** All that one candidate has played. */
export interface Exposure {
  point: Point;
  jobs: number;
  disasters: number;
  /** Its jobs without a disaster, each weighed by how much it says of safety. */
  escapes: number;
  /** What its disasters cost together, where a job's whole score is 1. */
  loss: number;
}

interface Cut {
  axis: number;
  /** A threshold between these parts the points. If they are equal, that one choice is set apart. */
  low: number;
  high: number;
  logOdds: number;
}

/** Some of the candidates. The trees share a region and its cuts as long as they cut it alike. */
interface Region {
  members: readonly Exposure[];
  cost: number;
  cuts: Cut[];
  parts: Map<Cut, Region[]>;
}

type Tree = (point: Point) => number;

function total(members: readonly Exposure[], key: Exclude<keyof Exposure, 'point'>): number {
  return members.reduce((sum, member) => sum + member[key], 0);
}

/** About the log marginal likelihood of a region with one rate, which is exactly 0 half of the time. */
function logEvidence(disasters: number, escapes: number): number {
  const count = disasters + escapes;
  const penalty = 0.5 / Math.sqrt(1 + count);
  if (disasters < 1e-9) return Math.log(0.5 + penalty);
  return (
    disasters * Math.log(disasters / count) + escapes * Math.log(Math.max(1e-9, escapes / count)) + Math.log(penalty)
  );
}

function cutsOf(axes: readonly Axis[], members: readonly Exposure[]): Cut[] {
  const [disasters, escapes] = [total(members, 'disasters'), total(members, 'escapes')];
  if (disasters === 0 || escapes === 0) return [];
  const whole = logEvidence(disasters, escapes);
  return axes.flatMap((axis, at) => {
    const sorted = members.toSorted((one, other) => one.point[at] - other.point[at]);
    const span = sorted[sorted.length - 1].point[at] - sorted[0].point[at];
    const isUnordered = axis.kind === 'choice' && !axis.ordered;
    const cuts: Cut[] = [];
    let [failed, escaped] = [0, 0];
    for (const [index, member] of span > 0 ? sorted.entries() : []) {
      failed += member.disasters;
      escaped += member.escapes;
      const [low, next] = [member.point[at], sorted[index + 1]?.point[at]];
      if (next === low || (next === undefined && !isUnordered)) continue;
      const prior = (isUnordered ? 1 / axis.values.length : (next - low) / span) / axes.length;
      const apart = logEvidence(failed, escaped) + logEvidence(disasters - failed, escapes - escaped);
      cuts.push({ axis: at, low, high: isUnordered ? low : next, logOdds: Math.log(prior) + apart - whole });
      if (isUnordered) [failed, escaped] = [0, 0];
    }
    return cuts;
  });
}

function regionOf(axes: readonly Axis[], members: readonly Exposure[]): Region {
  const cost = total(members, 'loss') / total(members, 'jobs');
  return { members, cost, cuts: cutsOf(axes, members), parts: new Map() };
}

/** Undefined leaves the region whole, which has the log-odds 0. */
function drawCut({ cuts }: Region, random: Random): Cut | undefined {
  const top = cuts.reduce((most, { logOdds }) => Math.max(most, logOdds), 0);
  const odds = cuts.map(({ logOdds }) => Math.exp(logOdds - top));
  let left = random.real() * odds.reduce((sum, share) => sum + share, Math.exp(-top));
  return cuts.find((_, at) => {
    left -= odds[at];
    return left < 0;
  });
}

function drawTree(axes: readonly Axis[], region: Region, depth: number, random: Random): Tree {
  const cut = depth < MAX_DEPTH ? drawCut(region, random) : undefined;
  if (cut === undefined) return () => region.cost;
  const { axis, low, high } = cut;
  const threshold = low + random.real() * (high - low);
  const sideOf = (point: Point): number => Number(low === high ? point[axis] !== low : point[axis] > threshold);
  const parts =
    region.parts.get(cut) ??
    [0, 1].map((side) =>
      regionOf(
        axes,
        region.members.filter(({ point }) => sideOf(point) === side),
      ),
    );
  region.parts.set(cut, parts);
  const trees = parts.map((part) => drawTree(axes, part, depth + 1, random));
  return (point) => trees[sideOf(point)](point);
}

/** The share of the score that a point loses to disasters. */
export interface Hazard {
  expected: Tree;
  /** What it loses with some luck. A search that goes by this finds the edge of a safe region. */
  hopeful: Tree;
}

export function fitHazard(axes: readonly Axis[], exposures: readonly Exposure[], random: Random): Hazard {
  if (total(exposures, 'disasters') === 0) return { expected: () => 0, hopeful: () => 0 };
  const root = regionOf(axes, exposures);
  const trees = Array.from({ length: TREES }, () => drawTree(axes, root, 0, random));
  return {
    expected: (point) => trees.reduce((sum, tree) => sum + tree(point), 0) / TREES,
    hopeful: (point) => Float64Array.from(trees, (tree) => tree(point)).sort()[Math.floor(HOPEFUL_QUANTILE * TREES)],
  };
}
