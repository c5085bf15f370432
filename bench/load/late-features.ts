import type { ResultSet } from '../stats/result-set.ts';
import { isSameValue } from './case-index.ts';

/**
 * A figure that solvers report is a measure until the problem declares it a feature. Where older rows have it as a
 * measure that agrees with the feature, it becomes that feature. A file that held both put `data_` before one.
 */
export function mergeLateFeatures({ cases, jobs }: Pick<ResultSet, 'cases' | 'jobs'>): void {
  const plain = (name: string): string => name.replace(/^data_/, '');
  for (const [measure, values] of Object.entries(jobs.measures)) {
    const feature = Object.keys(cases.features).find((name) => plain(name) === plain(measure));
    if (feature === undefined) continue;
    const merged = [...cases.features[feature]];
    const agrees = values.every((value, job) => {
      if (Number.isNaN(value)) return true;
      merged[jobs.case[job]] ??= value;
      return isSameValue(merged[jobs.case[job]] as number | string, value);
    });
    if (!agrees) continue;
    delete jobs.measures[measure];
    if (feature !== measure && measure === plain(feature)) delete cases.features[feature];
    cases.features[feature in cases.features ? feature : measure] = merged;
  }
}
