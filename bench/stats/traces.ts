// A trace is a strategy's own claim of its best score over time. Only the final answer is judged.

import { STATUSES } from '../core/result.ts';
import { counted, listed } from '../core/wording.ts';
import { caseTable, jobsByCell } from './case-table.ts';
import { lossOf, referenceScores, shortfallOf } from './loss.ts';
import { OK, type ResultSet } from './result-set.ts';

const INVALID = STATUSES.indexOf('invalid');

/** The step that a time is rounded up to, on a grid that has so many steps to each doubling. */
export function stepOf(ms: number, perDoubling: number): number {
  return Math.ceil(perDoubling * Math.log2(ms) - 1e-9);
}

/** Whether a job's trace ends better than the judge's score, by more than printing it with six digits would explain. */
function overclaims({ jobs, better }: ResultSet, job: number): boolean {
  const [claim, score] = [jobs.trace?.[job]?.at(-1), jobs.score[job]];
  if (claim === undefined || jobs.status[job] !== OK) return false;
  return shortfallOf(claim, score, better) < 0 && claim !== Number(score.toPrecision(6));
}

/** Flags the traces that end better than the judge's score. */
export function traceNotes(set: ResultSet): string[] {
  const { jobs, cases, strategies } = set;
  const flagged = [...(jobs.trace?.keys() ?? [])].filter((job) => overclaims(set, job));
  if (flagged.length === 0) return [];
  const [job] = flagged;
  const names = listed([...new Set(flagged.map((one) => strategies[jobs.strategy[one]].name))]);
  const example = `${jobs.trace?.[job]?.at(-1)} for ${jobs.score[job]} on case ${cases.name[jobs.case[job]]}`;
  return [
    `The trace ends better than the judge's score in ${counted(flagged.length, 'job')} of ${names}, such as ${example}. Figures cut such claims at the judge's score.`,
  ];
}

/** How far one job was from its case's reference over time: `gaps` fall as `times` rise. Empty if it claimed nothing. */
export interface Descent {
  times: number[];
  gaps: number[];
}

export interface Descents {
  /** `gap` is in percent of the reference. Where some reference is 0, all are a `distance` in the score's own units. */
  measure: 'gap' | 'distance';
  /** What each case is measured from: its best-known value, or the best score judged, or either as there is one. */
  reference: 'best known' | 'best found' | 'best known or found';
  /** The strategies that have traces, with the jobs of each shared case. */
  strategies: { name: string; cases: Descent[][] }[];
}

/** The shortest time that a log scale shows. */
const EARLIEST_MS = 0.01;

function descentOf(set: ResultSet, job: number, gapOf: (score: number) => number): Descent {
  const { trace, status, score, ms } = set.jobs;
  const descent: Descent = { times: [], gaps: [] };
  // A job that was killed may well have had what it claimed; one whose answer was refused did not.
  if (status[job] === INVALID) return descent;
  const judged = status[job] === OK ? gapOf(score[job]) : 0;
  const add = (time: number, gap: number): void => {
    if (gap >= (descent.gaps.at(-1) ?? Number.POSITIVE_INFINITY)) return;
    descent.times.push(Math.max(time, descent.times.at(-1) ?? EARLIEST_MS));
    descent.gaps.push(gap);
  };
  const points = trace?.[job] ?? [];
  for (let at = 0; at < points.length; at += 2) add(points[at], Math.max(judged, gapOf(points[at + 1])));
  if (status[job] === OK && Number.isFinite(ms[job])) add(ms[job], judged);
  return descent;
}

/** The traces of a set on one scale. Undefined if it has none on the shared cases that have a reference. */
export function descentsOf(set: ResultSet): Descents | undefined {
  const { trace } = set.jobs;
  if (trace === undefined) return undefined;
  const table = caseTable(set);
  const best = referenceScores(set);
  const columns = [...table.cases.keys()].filter((column) => !Number.isNaN(best[table.cases[column]]));
  const indices = columns.map((column) => table.cases[column]);
  const measure = indices.some((index) => best[index] === 0) ? 'distance' : 'gap';
  const behind = measure === 'gap' ? lossOf : shortfallOf;
  const strategies = jobsByCell(set, table).flatMap((cells, one) => {
    if (!columns.some((column) => cells[column].some((job) => trace[job] !== null))) return [];
    const cases = columns.map((column, at) =>
      cells[column].map((job) => descentOf(set, job, (score) => behind(score, best[indices[at]], set.better))),
    );
    return { name: set.strategies[one].name, cases };
  });
  const known = indices.filter((index) => typeof set.cases.best?.[index] === 'number').length;
  const reference = known === 0 ? 'best found' : known === indices.length ? 'best known' : 'best known or found';
  return strategies.length === 0 ? undefined : { measure, reference, strategies };
}
