// Checks a stored run from its folder alone, and writes nothing into it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { type Problem, ProblemFault, type Verdict } from '../../problems/problem.ts';
import { type LoadedCase, loadCase } from '../core/case.ts';
import type { CaseSet } from '../core/case-set.ts';
import { shortHash } from '../core/hash.ts';
import type { Manifest } from '../core/manifest.ts';
import { SILENT } from '../core/reporter.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { parseWhole } from '../core/values.ts';
import { keyOfVariant, variantKey } from '../core/variant.ts';
import { counted, whole } from '../core/wording.ts';
import { isSameValue } from '../load/case-index.ts';
import { type ProblemSetup, setupOfRun } from '../project/setup.ts';
import { revive } from '../project/stored.ts';
import type { CommandProblem } from '../project/tools/command-problem.ts';
import { Pool } from '../runners/local/pool.ts';
import { chooseThreads } from '../runners/runner.ts';
import type { SessionOptions } from '../session/session.ts';
import { AnswerReader, jobKey } from '../store/answers.ts';
import { readManifest } from '../store/manifest.ts';
import { readResults } from '../store/read-results.ts';
import { contextOf, storedCases } from '../store/run-folder.ts';
import { Progress } from './progress.ts';

const DEFAULT_SAMPLE = 10;

export interface VerifyOptions extends Pick<SessionOptions, 'threads' | 'reporter'> {
  /** How many fixed-work jobs are played again. Default 10. */
  sample?: string | number;
}

export interface Verification {
  rows: number;
  /** How many answers were judged again, and how many jobs were played again. */
  judged: number;
  played: number;
  /** One line for each row that is not as it should be. */
  differences: string[];
  /** What could not be checked. */
  notes: string[];
}

type Outcome = Pick<Result, 'status' | 'score' | 'exactScore'>;

function outcomeText({ status, score, exactScore }: Outcome): string {
  return status === 'ok' ? (exactScore ?? String(score)) : status;
}

function isSame(one: Outcome, other: Outcome): boolean {
  if (one.status !== 'ok' || other.status !== 'ok') return one.status === other.status;
  return isSameValue(one.score, other.score) && one.exactScore === other.exactScore;
}

function rowName({ strategy, case: name, repeat }: Result, { repeats }: Manifest): string {
  return `${strategy} on case ${name}${repeats > 1 ? `, repeat ${repeat}` : ''}`;
}

/** Judges the rows of results.csv one by one. */
class Rejudge {
  judged = 0;
  /** Valid rows whose answers a study did not keep, and those of a problem that has no judge. */
  unkept = 0;
  unjudged = 0;
  private readonly problem: Problem;
  private readonly cases: CaseSet;
  private readonly answers: AnswerReader;
  private readonly isStudy: boolean;
  private last?: { name: string; loaded: LoadedCase };

  constructor(folder: string, manifest: Manifest, problem: Problem, cases: CaseSet) {
    this.problem = problem;
    this.cases = cases;
    this.answers = new AnswerReader(folder);
    this.isStudy = manifest.kind === 'study';
  }

  /** What is wrong with a row, if anything. */
  check(result: Result): string | undefined {
    if (this.isStudy && result.answerBytes === 0) return void this.unkept++;
    let line: ReturnType<AnswerReader['readLine']>;
    try {
      line = this.answers.readLine(result);
    } catch (error) {
      if (error instanceof InputError) return 'its answer is missing or damaged';
      throw error;
    }
    const recorded = `results.csv has ${outcomeText(result)}`;
    const { puzzle, input } = this.load(result.case);
    if ((result.input ?? input) !== input) return 'its case is not the one that was played';
    if (result.status === 'ok' && line.reason !== undefined) return `${recorded}, but the job failed: ${line.reason}`;
    if (result.status !== 'ok' && line.reason === undefined) return `${recorded}, but the job did not fail`;
    if (result.status !== 'ok' && result.status !== 'invalid') return undefined;

    const isJudged = hasJudge(this.problem);
    if (isJudged) this.judged++;
    else if (result.status === 'ok') this.unjudged++;
    const found = isJudged ? this.judge(puzzle, line.answer) : { ...result, score: line.score ?? result.score };
    if (isSame(result, found)) return undefined;
    return `${recorded}, but ${isJudged ? 'the judge says' : 'the job ended with'} ${outcomeText(found)}`;
  }

  private load(name: string): LoadedCase {
    const { problem, cases } = this;
    if (this.last?.name !== name)
      this.last = { name, loaded: loadCase(problem, cases.at(cases.indexOf(name)), cases.choice) };
    return this.last.loaded;
  }

  private judge(puzzle: unknown, answer: string): Outcome {
    let verdict: Verdict;
    try {
      verdict = this.problem.judge(puzzle, answer);
    } catch (error) {
      if (error instanceof ProblemFault) throw error;
      verdict = { valid: false, reason: messageOf(error) };
    }
    return verdict.valid && Number.isFinite(verdict.score)
      ? { ...verdict, status: 'ok' }
      : { status: 'invalid', score: 0 };
  }
}

/** Whether an answer can be scored without playing its job. */
function hasJudge(problem: Problem): boolean {
  return !problem.tester && (problem as Partial<CommandProblem>).commands?.scoredBy === undefined;
}

/** The keys of the variants whose jobs must repeat here, and why the others' need not. */
function playableVariants(
  setup: ProblemSetup,
  { problem, strategies }: Manifest,
  codeFolder: string,
): { playable: Set<string>; notes: string[] } {
  const playable = new Set<string>();
  if (setup.record.code !== problem.code) {
    return {
      playable,
      notes: [`The code of ${problem.name} is not the one that the run used, so no job was played again.`],
    };
  }
  const fixed = strategies.filter(({ work }) => work !== undefined);
  const notes = new Set(fixed.length > 0 ? [] : ['No job was played again, as only fixed work repeats exactly.']);
  for (const variant of fixed) {
    const { obstacle } = revive(setup, { codeFolder, problem, variant });
    if (obstacle === undefined) playable.add(keyOfVariant(variant));
    else notes.add(`No job of ${variant.label} was played again, as ${obstacle}.`);
  }
  return { playable, notes: [...notes] };
}

/** Plays the jobs again, and describes each that ends otherwise. One that runs out of time shows only a slower machine. */
async function playAgain(
  folder: string,
  manifest: Manifest,
  cases: CaseSet,
  sample: Result[],
  options: VerifyOptions,
): Promise<{ differences: string[]; tooSlow: number }> {
  if (sample.length === 0) return { differences: [], tooSlow: 0 };
  const context = contextOf(folder, manifest, cases);
  const pool = new Pool(await chooseThreads(options.threads));
  const differences: string[] = [];
  let tooSlow = 0;
  const plays = sample.map((stored) => {
    const variants = manifest.strategies.filter((variant) => keyOfVariant(variant) === variantKey(stored));
    const caseJobs = { context, case: cases.at(cases.indexOf(stored.case)), repeat: stored.repeat, variants };
    return pool.play(caseJobs, ({ result }) => {
      if (result.status === 'timeout') tooSlow++;
      if (result.status === 'timeout' || isSame(stored, result)) return;
      differences.push(
        `${rowName(stored, manifest)}: results.csv has ${outcomeText(stored)}, but playing it again gives ${outcomeText(result)}`,
      );
    });
  });
  await Promise.all(plays).finally(() => pool.close());
  return { differences: differences.sort(), tooSlow };
}

/** Judges every stored answer again, and plays a sample of the fixed-work jobs. It runs the code that the folder holds. */
export async function verify(folder: string, options: VerifyOptions = {}): Promise<Verification> {
  const { reporter = SILENT } = options;
  const manifest = readManifest(folder);
  const sampleSize = parseWhole('--sample', options.sample ?? DEFAULT_SAMPLE, 0, Number.MAX_SAFE_INTEGER);
  const cases = storedCases(folder, manifest);
  reporter.message(
    `Running the judge and the strategies that ${folder} holds: verify only folders whose code you trust.`,
  );
  const { codeFolder } = contextOf(folder, manifest, cases);
  const setup = await setupOfRun(manifest.problem, codeFolder);
  const rejudge = new Rejudge(folder, manifest, setup.problem, cases);
  const progress =
    manifest.kind === 'batch' ? new Progress({ manifest: { ...manifest, stopWhenClear: false }, cases }) : undefined;
  const { playable, notes } = playableVariants(setup, manifest, codeFolder);
  const differences: string[] = [];
  const repeatable: { result: Result; lot: string }[] = [];
  let rows = 0;

  const faultOf = (result: Result): string | undefined => {
    const variant = progress?.indexOf(result);
    if (cases.indexOf(result.case) < 0 || (progress && variant === undefined)) return 'it is no job of this run';
    if (progress?.isDone(cases.indexOf(result.case), result.repeat, variant as number)) return 'it stands twice';
    progress?.add(result, variant as number);
    return rejudge.check(result);
  };
  await readResults(join(folder, RUN_FILES.results), (result) => {
    rows++;
    const fault = faultOf(result);
    if (fault !== undefined) differences.push(`${rowName(result, manifest)}: ${fault}`);
    else if (result.work !== undefined && result.status === 'ok' && playable.has(variantKey(result))) {
      repeatable.push({ result, lot: shortHash(jobKey(result)) });
    }
  });

  const missing = progress && !manifest.stopWhenClear ? progress.planned - progress.recorded : 0;
  if (missing > 0 && existsSync(join(folder, RUN_FILES.leaderboard))) {
    differences.push(`The run was finished, but results.csv lacks ${counted(missing, 'row')}`);
  } else if (missing > 0) notes.push(`The run is unfinished: it lacks ${counted(missing, 'job')}.`);
  if (rejudge.unkept > 0) notes.push(`The study did not keep the answers of ${counted(rejudge.unkept, 'job')}.`);
  if (rejudge.unjudged > 0) {
    notes.push(
      `${setup.problem.name} is scored while a job plays, so ${whole(rejudge.unjudged)} of the scores were only compared with those stored beside the answers.`,
    );
  }

  repeatable.sort((one, other) => one.lot.localeCompare(other.lot));
  const sample = repeatable.slice(0, sampleSize).map(({ result }) => result);
  const again = await playAgain(folder, manifest, cases, sample, options);
  if (again.tooSlow > 0)
    notes.push(`${counted(again.tooSlow, 'job')} ran out of time here, and could not be compared.`);
  differences.push(...again.differences);
  return { rows, judged: rejudge.judged, played: sample.length - again.tooSlow, differences, notes };
}
