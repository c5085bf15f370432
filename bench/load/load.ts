import { existsSync } from 'node:fs';
import type { ResultSet } from '../stats/result-set.ts';
import { filterResults } from '../stats/where.ts';
import { readResults } from '../store/read-results.ts';
import { countLines } from '../store/read-results-rows.ts';
import { Collector } from './collector.ts';
import { withoutCopies } from './copies.ts';
import { checkRuns, type ReadSource, type RuleOptions, rulesOf } from './rules.ts';
import { openSources, type Source } from './sources.ts';

export interface LoadOptions extends RuleOptions {
  /** Conditions as `--where` takes them, such as `n=8..11`. All must hold. */
  where?: string | readonly string[];
}

async function collect(source: Source, collector: Collector): Promise<ReadSource> {
  const features = new Set<string>();
  let isEmpty = true;
  collector.startFile(source.run?.manifest);
  // A run that was stopped at once has a manifest and nothing else.
  if (existsSync(source.file)) {
    await readResults(source.file, (result) => {
      collector.add(result);
      for (const feature in result.features) features.add(feature);
      isEmpty = false;
    });
  }
  return { ...source, features: [...features], isEmpty };
}

async function gather(sources: Source[], options: RuleOptions): Promise<ResultSet> {
  let lines = 0;
  for (const { file } of sources) lines += await countLines(file);
  const collector = new Collector(lines);
  const read: ReadSource[] = [];
  for (const source of sources) read.push(await collect(source, collector));
  const runs = sources.map(({ file, run }) => ({
    file,
    folder: run?.folder,
    startedAt: run?.manifest.startedAt,
    note: run?.manifest.note,
  }));
  const rules = await rulesOf(read, options);
  return { ...rules, runs, ...collector.finish(), notes: [...rules.notes, ...collector.notes()] };
}

/**
 * Reads runs' folders and results.csv files of one problem into one set. A job that several of them hold counts once.
 * Versions and budgets of a strategy stay apart, each under its own name.
 */
export async function loadResults(paths: string | readonly string[], options: LoadOptions = {}): Promise<ResultSet> {
  const sources = openSources([paths].flat());
  checkRuns(sources, options);
  return filterResults(withoutCopies(await gather(sources, options)), options.where ?? [], true);
}
