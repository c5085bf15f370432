import type { Trace } from '../core/result.ts';
import { stepOf } from '../stats/traces.ts';
import { jobKey } from '../store/answers.ts';
import { readTraces } from '../store/traces.ts';

/** All traces go into one page, so the more jobs there are, the fewer points each keeps for a doubling of its time. */
export function detailFor(jobs: number): number {
  return jobs <= 1000 ? 64 : jobs <= 4000 ? 16 : 4;
}

/** The first point and the last of each step, flat. The best score at the end of any step stays what it was. */
function thinned(trace: Trace, detail: number): number[] {
  const points: number[] = [];
  let lastStep = Number.NaN;
  for (const [ms, score] of trace) {
    const step = stepOf(ms, detail);
    if (step === lastStep && points.length > 2) points.length -= 2;
    points.push(ms, score);
    lastStep = step;
  }
  return points;
}

/** A run's traces by `jobKey`. */
export async function loadTraces(folder: string, detail: number): Promise<Map<string, number[]>> {
  const traces = new Map<string, number[]>();
  await readTraces(folder, (job, trace) => traces.set(jobKey(job), thinned(trace, detail)));
  return traces;
}
