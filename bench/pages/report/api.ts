// What scripts import to write reports. Strategies import the same package, so the work is loaded only when asked for.
import type { ReportOptions } from './report.ts';

export type { ReportOptions };

/** Writes the report of runs' folders and results.csv files, as `stratbench report` does, and returns its files. */
export async function writeReport(paths: string | readonly string[], options: ReportOptions): Promise<string[]> {
  return (await import('./report.ts')).writeReport(paths, options);
}
