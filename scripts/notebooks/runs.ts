// Finds the runs under some paths and loads them, through the package's API, for the notebooks.
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { groups, sort } from 'd3-array';
import { type LoadOptions, loadResults, loadStudy, type ResultSet, readManifest, type StudySummary } from 'stratbench';
import { globSync } from 'tinyglobby';
import { printableLines } from '../../bench/core/printable.ts';
import { RUN_FILES } from '../../bench/core/result.ts';
import { InputError } from '../../problems/input-error.ts';

const DEEPEST_RUN = 4;

/** What a notebook imports from `virtual:runs`. */
export interface Runs {
  /** Each batch alone, and all batches of a problem together; those with the most strategies first. */
  batches: { name: string; set: ResultSet }[];
  studies: { name: string; study: StudySummary }[];
}

function runsAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const files = globSync([`**/${RUN_FILES.manifest}`, `**/${RUN_FILES.results}`], {
    cwd: path,
    deep: DEEPEST_RUN,
    ignore: [`**/${RUN_FILES.code}/*/**`, '**/node_modules/**'],
  });
  if (files.length === 0) throw new InputError(`there is no run under ${path}`);
  return sort(files.map((file) => join(path, dirname(file))));
}

function isStudy(path: string): boolean {
  return existsSync(join(path, RUN_FILES.manifest)) && readManifest(path).kind === 'study';
}

/** One unreadable run among those found in a folder does not keep the others from being shown. */
async function orSkipped(load: () => Promise<void>): Promise<void> {
  try {
    await load();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(`Left out: ${printableLines(error.message)}`);
  }
}

export async function loadRuns(paths: readonly string[], better?: LoadOptions['better']): Promise<Runs> {
  const batches: (Runs['batches'][number] & { path: string })[] = [];
  const studies: Runs['studies'] = [];
  for (const path of new Set(paths.flatMap(runsAt))) {
    const name = relative('.', path).startsWith('..') ? basename(path) : relative('.', path) || basename(path);
    const load = async (): Promise<void> => {
      if (isStudy(path)) studies.push({ name, study: loadStudy(path) });
      else batches.push({ name, path, set: await loadResults(path, { better }) });
    };
    await (paths.includes(path) ? load() : orSkipped(load));
  }
  const together: Runs['batches'] = [];
  for (const [problem = 'CSV files', same] of groups(batches, ({ set }) => set.problem)) {
    if (same.length < 2) continue;
    await orSkipped(async () => {
      const set = await loadResults(
        same.map(({ path }) => path),
        { better },
      );
      together.push({ name: `${problem}, all ${same.length} runs`, set });
    });
  }
  const all = [...together, ...batches.map(({ name, set }) => ({ name, set }))];
  return {
    batches: sort(
      all,
      ({ set }) => -set.strategies.length,
      ({ set }) => -set.jobs.case.length,
    ),
    studies,
  };
}
