// Follows runs in progress: the page is rewritten as results arrive, and reloads itself until the last version.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { InputError } from '../../../problems/input-error.ts';
import { replaceFile } from '../../core/replace-file.ts';
import type { Reporter } from '../../core/reporter.ts';
import { chosenRuns, openSources, type ResultsFile } from '../../load/sources.ts';
import { isBeingWritten } from '../../process/lock.ts';
import { knownRuns } from '../../store/known-runs.ts';
import type { Contents } from './contents.ts';
import { gather } from './gather.ts';
import { type ReportOptions, remarkOnStudies, renderReport, writeOutputs } from './report.ts';

const POLL_MS = 250;
const MIN_GAP_MS = 1000;
/** The watcher rests this many times as long as it worked, so that it takes little from timed jobs. */
const REST = 10;
/** A run that was started in the same breath gets this long to make its folder. */
const START_MS = 10_000;

export interface WatchOptions extends ReportOptions {
  out: string;
  reporter: Reporter;
  /** Ends the watch early, with a last page that no longer reloads. */
  signal?: AbortSignal;
}

/** A run in progress is followed once no newer one has appeared for this long. */
const NEWER_MS = 1500;

/** With no run named: one that starts now, or is in progress. None, if there is no such run. */
async function runToFollow({ signal, reporter }: WatchOptions): Promise<string[]> {
  const start = performance.now();
  const earlier = new Set(knownRuns().map(({ folder }) => folder));
  for (let tries = 0; !signal?.aborted && performance.now() < start + START_MS; tries++) {
    const folders = knownRuns().map(({ folder }) => folder);
    const going = folders.find((folder) => isBeingWritten(folder));
    const run = folders.find((folder) => !earlier.has(folder)) ?? (performance.now() > start + NEWER_MS && going);
    if (run) return [run];
    if (tries === 0 && going === undefined) reporter.message('Waiting for a run to start.');
    await setTimeout(POLL_MS);
  }
  return [];
}

async function openWhenThere(paths: readonly string[], { signal, reporter }: WatchOptions): Promise<ResultsFile[]> {
  const deadline = performance.now() + START_MS;
  for (let tries = 0; ; tries++) {
    try {
      return openSources(paths);
    } catch (error) {
      if (!(error instanceof InputError) || signal?.aborted || performance.now() > deadline) throw error;
    }
    if (tries === 0) reporter.message('Waiting for the run to start.');
    await setTimeout(POLL_MS);
  }
}

/** Changes when any file of the runs does. Claims, which begin with a dot, are touched all the time. */
function stampOf(sources: readonly ResultsFile[]): string {
  const filesOf = (folder: string): string[] =>
    readdirSync(folder).flatMap((name) => (/^[^.].*\.(csv|jsonl?)$/.test(name) ? join(folder, name) : []));
  const files = sources.flatMap(({ file, run }) => (run === undefined ? file : filesOf(run.folder)));
  return files.map((file) => statSync(file, { throwIfNoEntry: false })?.size).join();
}

/** A strategy that an option names may have no result yet; so far, that is only a note in the page. */
async function gatherSoFar(sources: ResultsFile[], options: ReportOptions): Promise<Contents> {
  try {
    return await gather(sources, options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const contents = await gather(sources, { better: options.better, scoring: options.scoring });
    contents.set?.notes.push(`The command's options do not fit the results so far: ${error.message}`);
    return contents;
  }
}

/** Keeps the report up to date until no process writes to its runs, and returns the files of the last version. */
export async function watchReport(paths: readonly string[], options: WatchOptions): Promise<string[]> {
  const { out, signal, reporter } = options;
  const target = statSync(out, { throwIfNoEntry: false });
  if (target !== undefined && !target.isFile())
    throw new InputError(`--watch rewrites a plain file, and ${out} is none`);
  const runs = chosenRuns({ runs: paths.length > 0 ? [...paths] : await runToFollow(options) });
  const sources = await openWhenThere(runs, options);
  remarkOnStudies(sources, options);
  if (options.figures !== undefined) (await import('./write-figures.ts')).requireNoRunIn(options.figures);
  const isGoing = (): boolean => !signal?.aborted && sources.some(({ run }) => run && isBeingWritten(run.folder));
  if (!isGoing()) {
    reporter.message('No run is in progress, so the report is written once.');
    return writeOutputs(await gather(sources, options), sources, options);
  }

  let stamp = stampOf(sources);
  let contents = await gatherSoFar(sources, options);
  await writeOutputs({ ...contents, isLive: true }, sources, { out });
  reporter.message(`Following ${runs.join(', ')}: open ${out}. Ctrl-C ends the watch, and leaves the run alone.`);
  const page = realpathSync(out);
  try {
    for (let due = performance.now() + MIN_GAP_MS; isGoing(); await setTimeout(POLL_MS)) {
      const start = performance.now();
      if (start < due || stamp === stampOf(sources)) continue;
      stamp = stampOf(sources);
      contents = await gatherSoFar(sources, options);
      replaceFile(page, renderReport({ ...contents, isLive: true }));
      due = performance.now() + Math.max(MIN_GAP_MS, REST * (performance.now() - start));
    }
    contents = await gather(sources, options);
  } finally {
    replaceFile(page, renderReport(contents));
  }
  return [out, ...(await writeOutputs(contents, sources, { ...options, out: undefined }))];
}
