// Runs of format 1 hashed all of a built-in problem's sources together, and only the files that a command names.
import { hash } from 'node:crypto';
import { resolve } from 'node:path';
import { ANY_CASE, type CaseChoice, type Problem } from '../../problems/problem.ts';
import { contextFor } from '../../strategies/play.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { shortHash } from '../core/hash.ts';
import type { ProblemRecord } from '../core/manifest.ts';
import { fillIn, foldersEnteredBy } from '../process/template.ts';
import { filesNamedBy, hashFiles } from './code/watch.ts';
import { statsOf } from './frozen/listing.ts';
import type { CommandSettings } from './tools/settings.ts';

interface Signature {
  /** The start of the hash of its answer on seed 3. */
  answer: string;
  work?: number;
  choice?: CaseChoice;
}

/** What each built-in strategy of the release answered under fixed work. */
const SIGNATURES: Record<string, Signature> = {
  'chameleon/beam': { answer: 'f86be46e' },
  'chameleon/exact': { answer: '3cba2c08', work: 30_000, choice: { ranges: { n: [5, 5] }, choices: {} } },
  'chameleon/row-sweep': { answer: '6cbee76d' },
  'chameleon/snake': { answer: 'f62be432' },
  'red-knight/bfs': { answer: '53647301' },
  'red-knight/direct': { answer: '53647301' },
  'square-remover/beam': { answer: 'be15f0e8' },
  'square-remover/greedy': { answer: '6d25a8dc' },
  'square-remover/monte-carlo': { answer: '83bba037' },
};

/** Whether a built-in strategy still plays as it did in the release. */
export async function playsAsReleased(problem: Problem, strategy: Strategy): Promise<boolean> {
  const { answer, work = 30, choice = ANY_CASE } = SIGNATURES[`${problem.name}/${strategy.name}`] ?? {};
  const puzzle = problem.parse(problem.format(problem.generate(3, choice)));
  const played = await strategy.solve(puzzle, contextFor(strategy, { budgetMs: 170_000, work, rngSeed: 1 }));
  return hash('sha1', problem.formatAnswer(played)).slice(0, 8) === answer;
}

/** Such a run holds no copy of its tools, so those in the project must be the ones that it began with. */
export function requireSameTools(settings: CommandSettings, folder: string, began: ProblemRecord): void {
  const watched = (settings.watch ?? []).map((path) => resolve(folder, path)).filter((path) => statsOf(path)?.isFile());
  const roles = [settings.generator, settings.judge, settings.tester].map((template) => {
    const command = fillIn(template ?? '', { folder });
    const named = foldersEnteredBy(command, folder).flatMap((entered) => filesNamedBy(command, entered));
    return { template, files: template === undefined ? [] : [...named, ...watched] };
  });
  const { better, score, invalid } = settings;
  const rules = [better, String(score), invalid?.score, invalid?.exitStatus, String(invalid?.pattern)];
  const versions = roles.map(({ template, files }) =>
    shortHash(JSON.stringify([template, Object.values(hashFiles(files))])),
  );
  if (shortHash(JSON.stringify([rules, versions])) === began.code) return;
  const files = [...new Set(roles.flatMap((role) => role.files))].join(', ') || 'they are gone';
  throw new Error(
    `a file of the generator, judge or tester of ${began.name} has changed since the run began (${files}): ` +
      'restore it, or start a new run',
  );
}
