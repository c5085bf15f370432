import { InputError } from '../../problems/input-error.ts';
import { type CaseSet, chooseCases } from '../core/case-set.ts';
import { SILENT } from '../core/reporter.ts';
import { identityOf, kindOf } from '../core/variant.ts';
import { listed } from '../core/wording.ts';
import type { ProblemSetup } from '../project/setup.ts';
import { parsePrograms } from '../project/strategies.ts';
import { readySeeds } from '../project/tools/cases.ts';
import { type CommonOptions, type Plan, planCommon, startRun } from '../session/plan.ts';
import type { SessionOptions } from '../session/session.ts';
import { MIN_CASES } from '../stats/clear-winner.ts';
import { designWarning } from '../stats/design.ts';
import { findBaseline } from './against.ts';
import type { Baseline } from './baseline.ts';
import { type BatchOutcome, finishBatch } from './batch.ts';
import { chooseVariants, type VariantsRequest } from './variants.ts';

const MAX_JOBS = 100_000_000;
const MAX_OPEN_SEEDS = 1000;

export interface RunOptions extends CommonOptions, VariantsRequest {
  /** `previous`, `best`, a version from the history, or any strategy. Stored results are then reused. */
  against?: string;
  /** Ends the batch as soon as one strategy is clearly best. */
  stopWhenClear?: boolean;
}

function jobsOf({ cases, variants, repeats }: Plan): number {
  return cases.count * variants.length * repeats;
}

function play(plan: Plan, options: SessionOptions, title = plan.setup.problem.name): Promise<BatchOutcome> {
  return startRun(plan, (folder) => {
    const jobs = `${plan.details.stopWhenClear ? 'up to ' : ''}${jobsOf(plan)} ${jobsOf(plan) === 1 ? 'job' : 'jobs'}`;
    options.reporter?.message(`${title}: ${jobs}, into ${folder.path}`);
    return finishBatch(folder, options);
  });
}

function playOff(plan: Plan, contenders: Baseline[], cases: CaseSet, options: SessionOptions): Promise<BatchOutcome> {
  const title = `First a play-off for best, of ${listed(contenders.map(({ name }) => name))}`;
  const variants = contenders.map(({ variant }) => variant);
  const snapshots = contenders.flatMap((contender) => contender.snapshots);
  // Naming a baseline makes it reuse stored results.
  const details = { kind: 'batch', against: 0 } as const;
  return play({ ...plan, out: undefined, note: undefined, cases, variants, snapshots, details }, options, title);
}

async function addBaseline(plan: Plan, against: string, options: RunOptions): Promise<void> {
  const { reporter = SILENT } = options;
  const { variants, snapshots, details } = plan;
  const baseline = await findBaseline(plan, against, parsePrograms(options.exec), (contenders, cases) =>
    playOff(plan, contenders, cases, options),
  );
  if (baseline === undefined)
    return reporter.message(`${variants[0].label} has no earlier version to be compared with.`);
  const kinds = variants.map((variant) => kindOf(identityOf(variant)));
  details.against = kinds.indexOf(kindOf(identityOf(baseline.variant)));
  if (details.against >= 0 && variants.length === 1)
    reporter.message(`${variants[0].label} has the code and the parameters of ${against}, so it plays alone.`);
  if (details.against >= 0) return;
  details.against = variants.push(baseline.variant) - 1;
  snapshots.push(...baseline.snapshots);
  if (baseline.obstacle === undefined) return;
  if (baseline.hasOtherRules) {
    throw new InputError(
      `${baseline.name} was scored by another judge, and can't be played again: ${baseline.obstacle}`,
    );
  }
  details.storedOnly = [details.against];
  reporter.message(`${baseline.name} can't be played again (${baseline.obstacle}): only its stored results count.`);
}

/** With `--against` and `--stop-when-clear`, further seeds follow unless those named are enough to settle a gap. */
function casesFor({ problem, tools }: ProblemSetup, options: RunOptions): CaseSet {
  const cases = chooseCases(problem, options);
  if (!options.stopWhenClear || options.against === undefined || cases.files || cases.count >= MIN_CASES) return cases;
  const named = Array.from({ length: cases.count }, (_, index) => cases.at(index).name);
  const last = BigInt(named[cases.count - 1]);
  const ready =
    tools &&
    readySeeds(tools)
      ?.map(BigInt)
      .sort((one, other) => Number(one - other));
  const pool = ready ?? Array.from({ length: MAX_OPEN_SEEDS }, (_, index) => last + BigInt(index + 1));
  const following = pool.filter((seed) => seed > last);
  const seeds = [...named, ...following].slice(0, MAX_OPEN_SEEDS);
  return chooseCases(problem, { ...options, seeds: seeds.join() });
}

/** As `run`, but `choose` gives the cases. */
export async function runOn(options: RunOptions, choose: (setup: ProblemSetup) => CaseSet): Promise<BatchOutcome> {
  const { against, stopWhenClear, reporter = SILENT } = options;
  const common = await planCommon(options);
  const cases = choose(common.setup);
  const chosen = await chooseVariants(common.setup, cases, options);
  const plan: Plan = { ...common, ...chosen, cases, details: { kind: 'batch', stopWhenClear } };
  if (against !== undefined) await addBaseline(plan, against, options);
  if (jobsOf(plan) > MAX_JOBS) throw new InputError(`a run takes at most ${MAX_JOBS} jobs, got ${jobsOf(plan)}`);
  if (stopWhenClear && plan.variants.length < 2) throw new InputError('--stop-when-clear needs two strategies or more');

  const hasBaseline = plan.details.against !== undefined;
  const warning = designWarning({
    cases: cases.count,
    strategies: plan.variants.length,
    repeats: plan.repeats,
    hasBaseline,
  });
  if (warning !== undefined) reporter.message(warning);
  return play(plan, options);
}

/** Plays a batch and stores it in a new folder. The options are those of `stratbench run`. */
export function run(options: RunOptions): Promise<BatchOutcome> {
  return runOn(options, (setup) => casesFor(setup, options));
}
