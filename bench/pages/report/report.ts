import { InputError } from '../../../problems/input-error.ts';
import { openSources, type ResultsFile } from '../../load/sources.ts';
import { renderPage, writePage } from '../page/page.ts';
import { type Contents, FINE_TRACES } from './contents.ts';
import { type GatherOptions, gather, isStudy, unusedOnStudies } from './gather.ts';

export interface ReportOptions extends GatherOptions {
  /** The HTML file. */
  out?: string;
  /** A folder for each figure as SVG, with its data as CSV. */
  figures?: string;
}

export function renderReport(contents: Contents): string {
  const title = `${contents.title}: stratbench report`;
  return renderPage({ title, scripts: ['bench/pages/report/view/report.page.ts'], data: contents });
}

export function remarkOnStudies(sources: ResultsFile[], options: ReportOptions): void {
  if (sources.some(isStudy)) for (const remark of unusedOnStudies(options)) console.error(remark);
}

/** Writes the page and the figures that the options ask for, and returns their files. */
export async function writeOutputs(
  contents: Contents,
  sources: ResultsFile[],
  options: ReportOptions,
): Promise<string[]> {
  const { out, figures } = options;
  const files: string[] = [];
  if (out !== undefined) {
    const inputs = sources.map(({ file }) => file);
    writePage(out, renderReport(contents), inputs);
    files.push(out);
  }
  if (figures !== undefined) {
    const { writeFigures } = await import('./write-figures.ts');
    // Traces are thinned to keep a page small, which files need not be.
    const isThinned = contents.set?.jobs.trace !== undefined && Number(contents.set.traceDetail) < FINE_TRACES;
    const whole = isThinned ? await gather(sources, { ...options, traceDetail: FINE_TRACES }) : contents;
    files.push(...writeFigures(whole, figures));
  }
  return files;
}

/** Writes the report of runs' folders and results.csv files, and returns the files that it wrote. */
export async function writeReport(paths: string | readonly string[], options: ReportOptions): Promise<string[]> {
  const sources = openSources([paths].flat());
  if (sources.length === 0) throw new InputError("a report needs a run's folder or a results.csv, got none");
  remarkOnStudies(sources, options);
  const traceDetail = options.out === undefined ? FINE_TRACES : undefined;
  return writeOutputs(await gather(sources, { ...options, traceDetail }), sources, options);
}
