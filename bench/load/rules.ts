import { InputError } from '../../problems/input-error.ts';
import { ANY_CASE, type Direction, type Problem } from '../../problems/problem.ts';
import type { Manifest } from '../core/manifest.ts';
import type { Scoring } from '../core/scoring.ts';
import { ruleOf } from '../stats/objective.ts';
import type { ResultSet } from '../stats/result-set.ts';
import type { ResultsFile } from './sources.ts';

/** A source, with the names of the features that its rows have. */
export interface ReadFile extends ResultsFile {
  features: string[];
  isEmpty: boolean;
}

export interface RuleOptions {
  /** Which scores are better, for CSV files that have no manifest beside them. */
  better?: Direction;
  /** Default: the problem's own. */
  scoring?: Scoring;
}

type Rules = Pick<ResultSet, 'problem' | 'better' | 'scoring' | 'failureScore' | 'limitMs' | 'notes'>;

function refuseMixed(found: { file: string; problem: string }[]): void {
  const other = found.find(({ problem }) => problem !== found[0].problem);
  if (other === undefined) return;
  const [one, two] = [found[0], other].map(({ file, problem }) => `${file} is of ${problem}`);
  throw new InputError(`results of different problems can't be compared: ${one}, and ${two}`);
}

/** Refuses runs that can't stand in one table, before any row is read. */
export function checkRuns(sources: readonly ResultsFile[], { better }: RuleOptions): void {
  const runs = sources.flatMap(({ run }) => (run === undefined ? [] : { file: run.folder, ...run.manifest.problem }));
  refuseMixed(runs.map(({ file, name }) => ({ file, problem: name })));
  refuseMixed(runs.map((run) => ({ file: run.file, problem: `${run.name} where ${run.better} is better` })));
  if (better !== undefined && runs.length > 0 && runs[0].better !== better) {
    throw new InputError(`${runs[0].better} is better in ${runs[0].name}, as ${runs[0].file} records; got ${better}`);
  }
}

/** The one registered problem that has exactly these features, or else the one that has them among others. */
async function problemWith(features: string[]): Promise<Problem | undefined> {
  if (features.length === 0) return undefined;
  const { registry } = await import('../../strategies/registry.ts');
  const fitting = registry
    .map(({ problem }) => {
      const names = Object.keys(problem.features(problem.generate(problem.firstSeed ?? 1, ANY_CASE)));
      return { problem, names };
    })
    .filter(({ names }) => features.every((feature) => names.includes(feature)));
  const exact = fitting.filter(({ names }) => names.length === features.length);
  return [exact, fitting].find((found) => found.length === 1)?.[0].problem;
}

/** Format 1 hashed a problem in another way, so its hashes tell nothing here. */
function changedRules(runs: readonly { folder: string; manifest: Manifest }[]): string[] {
  const [first, ...others] = runs.filter(({ manifest }) => !manifest.problem.isFormat1);
  const other = others.find(({ manifest }) => manifest.problem.code !== first.manifest.problem.code);
  if (other === undefined) return [];
  return [
    `The problem's code or tools differ between ${first.folder} and ${other.folder}: if the judge changed, their scores can't be compared.`,
  ];
}

/** Finds the problem and its direction: in a manifest, in the options, or by the columns, which is noted. */
export async function rulesOf(sources: readonly ReadFile[], options: RuleOptions): Promise<Rules> {
  const runs = sources.flatMap(({ run, file, features }) => (run === undefined ? [] : { ...run, file, features }));
  const known = new Set(runs.flatMap(({ features }) => features));
  const guesses: { source: ReadFile; problem: Problem }[] = [];
  // Columns are asked for the direction, or to keep problems apart.
  for (const source of options.better === undefined || sources.length > 1 ? sources : []) {
    if (source.run !== undefined || source.features.every((feature) => known.has(feature))) continue;
    const problem = await problemWith(source.features);
    if (problem !== undefined) guesses.push({ source, problem });
  }
  refuseMixed([
    ...runs.map(({ file, manifest }) => ({ file, problem: manifest.problem.name })),
    ...guesses.map(({ source, problem }) => ({ file: source.file, problem: problem.name })),
  ]);

  if (runs.length > 0) {
    const newest = runs.reduce((one, other) => (other.manifest.startedAt < one.manifest.startedAt ? one : other));
    const { name, better, scoring, budgetMs } = newest.manifest.problem;
    const isMixed = options.scoring === undefined && runs.some(({ manifest }) => manifest.problem.scoring !== scoring);
    const notes = isMixed
      ? [`The runs differ in their scoring; the newest has ${scoring}, which --scoring overrides.`]
      : [];
    notes.push(...changedRules(runs));
    const { failureScore } = ruleOf({
      ...newest.manifest,
      strategies: runs.flatMap(({ manifest }) => manifest.strategies),
    });
    return {
      problem: name,
      better,
      failureScore,
      scoring: options.scoring ?? scoring ?? 'relative',
      limitMs: budgetMs,
      notes,
    };
  }
  const scoring = options.scoring ?? 'relative';
  if (options.better !== undefined) return { better: options.better, scoring, notes: [] };
  if (guesses.length > 0) {
    const { source, problem } = guesses[0];
    const note = `Read as ${problem.name}, where ${problem.better} is better, by the columns ${source.features.join(', ')}; --better overrides this.`;
    return { problem: problem.name, better: problem.better, scoring, limitMs: problem.budgetMs, notes: [note] };
  }
  const unknown = sources.find(({ isEmpty }) => !isEmpty);
  // With no score to order, either direction gives the same empty answer.
  if (unknown === undefined) return { better: 'higher', scoring, notes: [] };
  throw new InputError(
    `${unknown.file} has no manifest beside it to say which scores are better: add --better higher or --better lower`,
  );
}
