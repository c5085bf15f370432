import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { printable } from '../../core/printable.ts';
import { RUN_FILES } from '../../core/result.ts';
import { numberIn } from '../../core/values.ts';
import { type LoadOptions, loadResults } from '../../load/load.ts';
import type { ResultsFile } from '../../load/sources.ts';
import { findStrategy, type NamedVariant, type ResultSet } from '../../stats/result-set.ts';
import { keepJobs } from '../../stats/select.ts';
import { featureColumn } from '../../stats/where.ts';
import { loadStudy } from '../../tune/summary/files.ts';
import { switchesLine } from '../../tune/summary/format.ts';
import type { Contents, FigureChoices, StudyContents } from './contents.ts';
import { readFailures, readStudyFailures } from './failures.ts';

export interface GatherOptions extends LoadOptions {
  /** The strategy whose scores the others are divided by, instead of the best. */
  baseline?: string;
  /** One or two features for the heat map, as in `n,colors`. Default: the first two that vary. */
  by?: string;
  /** The two strategies whose differences are drawn. Default: the best two. */
  pair?: readonly string[];
  /** Of the time to a target, in percent from the best. Default: a round one that half of the jobs reach. */
  target?: string | number;
  /** Keeps only the strategies that pass it. */
  only?(strategy: NamedVariant): boolean;
}

const BATCH_FLAGS = {
  where: '--where',
  baseline: '--baseline',
  by: '--by',
  pair: '--pair',
  target: '--target',
  scoring: '--scoring',
  bestKnown: '--best-known',
};

function twoAtMost(flag: string, what: string, least: number, names: string[]): string[] {
  if (names.length >= least && names.length <= 2 && names[0] !== names[1]) return names;
  throw new InputError(`${flag} takes ${what}, got ${printable(names.join(', ')) || 'none'}`);
}

function parseTarget(target: string | number): number {
  const percent = numberIn(String(target).replace(/%\s*$/, ''));
  if (percent !== undefined && percent >= 0) return percent;
  throw new InputError(`--target must be a percentage of 0 or more, as in 0.5, got ${printable(String(target))}`);
}

/** The options by their displayed names. With no result yet, there is nothing to check them against. */
function resolveChoices(set: ResultSet, { baseline, by, pair, target }: GatherOptions): FigureChoices {
  if (set.strategies.length === 0) return {};
  const nameOf = (choice: string): string => set.strategies[findStrategy(set, choice)].name;
  const features = by?.split(',').map((feature) => featureColumn(set, feature.trim()).name);
  return {
    baseline: baseline === undefined ? undefined : nameOf(baseline),
    by: features && twoAtMost('--by', 'one or two different features', 1, features),
    pair: pair && twoAtMost('--pair', 'two different strategies', 2, pair.map(nameOf)),
    target: target === undefined ? undefined : parseTarget(target),
  };
}

/** The path that stands for a source: a run that has no result yet has no file either. */
function pathOf({ file, run }: ResultsFile): string {
  return run !== undefined && basename(file) === RUN_FILES.results ? run.folder : file;
}

export function isStudy(source: ResultsFile): source is Required<ResultsFile> {
  return source.run?.manifest.kind === 'study';
}

/** A remark on the options that only batches take, if any is given. */
export function unusedOnStudies(options: GatherOptions): string[] {
  const flags = Object.entries(BATCH_FLAGS).flatMap(([key, flag]) => (options[key as keyof GatherOptions] ? flag : []));
  return flags.length === 0 ? [] : [`A study is shown whole, as it was tuned: only batches take ${flags.join(', ')}.`];
}

async function gatherStudy({ file, run }: Required<ResultsFile>, options: GatherOptions): Promise<StudyContents> {
  const { folder, manifest } = run;
  const summary = loadStudy(folder);
  const failures = summary.failures > 0 && existsSync(file) ? await readStudyFailures(run) : [];
  const switches = summary.classes.map((part) => switchesLine(summary, part));
  return { folder, note: manifest.note, summary, switches, failures, remarks: unusedOnStudies(options) };
}

async function loadBatches(batches: ResultsFile[], options: GatherOptions): Promise<ResultSet> {
  const set = await loadResults(batches.map(pathOf), { ...options, traces: true });
  const { only } = options;
  return only === undefined ? set : keepJobs(set, (job) => only(set.strategies[set.jobs.strategy[job]]), true);
}

/** Reads all that a report shows. A study's trials play different cases, so its results join no leaderboard. */
export async function gather(sources: readonly ResultsFile[], options: GatherOptions): Promise<Contents> {
  const batches = sources.filter((source) => !isStudy(source));
  const set = batches.length > 0 ? await loadBatches(batches, options) : undefined;
  const studies = await Promise.all(sources.filter(isStudy).map((study) => gatherStudy(study, options)));
  const problems = new Set([set?.problem, ...studies.map(({ summary }) => summary.problem)].filter(Boolean));
  return {
    title: [...problems].join(', ') || basename(sources[0].file),
    set,
    failures: set === undefined ? {} : await readFailures(set),
    choices: set === undefined ? {} : resolveChoices(set, options),
    studies,
    runs: sources.map(({ file, run }) => ({
      file,
      folder: run?.folder,
      startedAt: run?.manifest.startedAt,
      note: run?.manifest.note,
    })),
    writtenAt: new Date().toISOString(),
  };
}
