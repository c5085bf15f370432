// A study in its folder: restores it, plays what is left, and keeps its summary up to date.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import type { CappedVariant, JobResult } from '../../core/job.ts';
import type { Result } from '../../core/result.ts';
import { formatDuration } from '../../core/values.ts';
import { fitsPreset, type Variant } from '../../core/variant.ts';
import { counted } from '../../core/wording.ts';
import { setupOfRun } from '../../project/setup.ts';
import { chosenQueue } from '../../runners/queue/address.ts';
import { awakeNow } from '../../session/awake-clock.ts';
import { featureFinder } from '../../session/case-features.ts';
import { failureNote } from '../../session/failure-note.ts';
import { Session, type SessionOptions } from '../../session/session.ts';
import { discardSplit } from '../../session/split-cases.ts';
import { ruleOf } from '../../stats/objective.ts';
import type { RunFolder } from '../../store/run-folder.ts';
import { clamp } from '../axis.ts';
import { chooseLimits, type LimitRequest } from '../limits.ts';
import { STUDY_FILES, type StudySettings } from '../settings.ts';
import { loadStudy, writeBest, writeSummary } from '../summary/files.ts';
import { summarize, summarizeClasses } from '../summary/summarize.ts';
import type { ClassSummary, StudySummary } from '../summary/summary.ts';
import { Candidates } from './candidates.ts';
import { capOf, isCapped } from './capping.ts';
import { StudyClock } from './clock.ts';
import { openJournal } from './journal.ts';
import type { PendingCase } from './schedule.ts';
import { Study } from './study.ts';

/** A study stops if this many jobs have failed and none has not. */
const HOPELESS_JOBS = 32;
const FAILURES_TOLD = 2;
/** The summary also holds the study's clock, so a kill loses at most the time between two writes. */
const SUMMARY_SHARE = 0.01;
const USUAL_STUDY_MS = 500_000;
const [MIN_SUMMARY_MS, MAX_SUMMARY_MS] = [1000, 10_000];

/** No job is handed out while the summary's model is fitted, so that takes at most this share of the time. */
const ESTIMATE_SHARE = 0.02;

export interface StudyOutcome {
  kind: 'study';
  folder: string;
  study: StudySummary;
}

function scoreOf({ status, score }: Result): number {
  return status === 'ok' ? score : Number.NaN;
}

class StudyDriver {
  readonly study: Study;
  readonly candidates: Candidates;
  /** The note on the first failure. */
  cause?: string;
  private readonly run: RunFolder;
  private readonly clock: StudyClock;
  private told = 0;
  /** The classes as last summed up, and until when that may stand. */
  private estimates?: { classes: ClassSummary[]; untilMs: number };

  constructor(run: RunFolder, study: Study, clock: StudyClock, cause?: string) {
    this.clock = clock;
    this.run = run;
    this.study = study;
    this.candidates = new Candidates(run.manifest.strategies[0], study.parts.settings, study.space);
    this.cause = cause;
  }

  get isHopeless(): boolean {
    return this.study.failures >= HOPELESS_JOBS && this.study.failures === this.study.jobs;
  }

  restore(result: Result): void {
    const play = this.study.schedule.find(result.case, result.repeat);
    const index = this.candidates.variantsOf(play.scheduled).findIndex(({ label }) => label === result.strategy);
    if (index < 0 || play.scores[index] !== undefined) {
      throw new InputError(
        `${result.strategy} on case ${result.case} is not a job of this study: was the file edited?`,
      );
    }
    this.record(play, index, result);
  }

  save(state: StudySummary['state']): StudySummary {
    // The summary never tells of results that a kill could still lose.
    this.run.flush();
    const summary = {
      ...summarize(this.run.manifest, this.study, state),
      classes: this.classes(state),
      cause: this.cause,
    };
    if (state === 'finished') writeBest(this.run.path, this.run.manifest, summary);
    writeSummary(this.run.path, summary);
    return summary;
  }

  /** Keeps the runner full until the study is done or its time is up. `unfinished` were open when it was stopped. */
  async play(session: Session, unfinished: PendingCase[]): Promise<void> {
    const { study } = this;
    session.requireUnchanged(this.run.manifest.strategies[0]);
    const summaryMs = clamp(SUMMARY_SHARE * (study.limits.forMs ?? USUAL_STUDY_MS), MIN_SUMMARY_MS, MAX_SUMMARY_MS);
    const timer = setInterval(() => this.saveInBackground(), summaryMs);
    const cancelStop =
      study.deadlineMs === undefined ? undefined : this.clock.at(study.deadlineMs, () => session.stop());
    let wake = (): void => {};
    try {
      this.report(session);
      for (await session.room(); !session.isOver; await session.room()) {
        const next = unfinished.shift() ?? study.next(session.slots);
        if (next === 'done') await session.stop();
        else if (next === 'wait') await new Promise<void>((resolve) => (wake = resolve));
        else this.handOut(session, next).then(() => wake());
      }
    } finally {
      clearInterval(timer);
      cancelStop?.();
    }
  }

  saveInBackground(): void {
    try {
      this.save('unfinished');
    } catch (error) {
      this.run.onError(error as Error);
    }
  }

  private classes(state: StudySummary['state']): ClassSummary[] {
    const beganMs = awakeNow();
    if (state === 'unfinished' && this.estimates && beganMs < this.estimates.untilMs) return this.estimates.classes;
    const classes = summarizeClasses(this.study, this.candidates, state !== 'unfinished');
    this.estimates = { classes, untilMs: beganMs + (awakeNow() - beganMs) / ESTIMATE_SHARE };
    return classes;
  }

  private record(play: PendingCase, index: number, result: Result): void {
    this.study.record(play, index, scoreOf(result), this.clock.add(result));
  }

  /** Under capping the leader plays first, as its time sets the others' cap. */
  private async handOut(session: Session, play: PendingCase): Promise<void> {
    const { settings } = this.study.parts;
    const variants = this.candidates.variantsOf(play.scheduled);
    const playMissing = (some: CappedVariant[]): Promise<void> => {
      const missing = some.filter((_, index) => play.scores[index] === undefined);
      return session.play(play.case, play.repeat, missing, (job, variant) => {
        this.record(play, some.indexOf(variant), job.result);
        if (job.result.status !== 'ok') this.tell(session, job, variant);
        this.report(session);
        if (this.isHopeless) session.stop();
      });
    };
    if (isCapped(settings, play)) await playMissing(variants.slice(0, 1));
    const cap = capOf(settings, play);
    await playMissing(
      cap === undefined ? variants : variants.map((variant) => ({ ...variant, capMs: Math.round(1e6 * cap) / 1000 })),
    );
  }

  private tell({ reporter }: Session, job: JobResult, variant: Variant): void {
    if (this.told++ >= FAILURES_TOLD) return;
    this.cause ??= `${job.result.status}: ${job.transcript.reason}`;
    reporter.message(failureNote(this.run.path, this.run.manifest, variant, job));
  }

  private report({ reporter }: Session): void {
    const { jobs, parts, schedule } = this.study;
    const { forMs, jobs: mostJobs } = this.study.limits;
    const stage = schedule.rounds.at(-1)?.plan.stage ?? 'search';
    if (forMs === undefined) reporter.progress(jobs, mostJobs as number, `${stage}: ${jobs}/${mostJobs} jobs`);
    else reporter.progress(parts.clock(), forMs, `${stage}: ${jobs} jobs`);
  }
}

async function restore(
  run: RunFolder,
  before: StudySummary,
  startedAt: number,
  isQueued: boolean,
): Promise<StudyDriver> {
  const { problem: record, strategies, repeats, rngSeed } = run.manifest;
  const settings = run.manifest.study as StudySettings;
  const journal = openJournal(join(run.path, STUDY_FILES.journal));
  const earlierMs = Math.max(before.elapsedMs, journal.past.findLast((entry) => 'atMs' in entry)?.atMs ?? 0);
  const setup = await setupOfRun(record, run.context.codeFolder);
  const featuresOf = featureFinder(setup, strategies[0], run.context, Object.keys(settings.classes[0].when));
  const clock = new StudyClock(earlierMs - startedAt, settings.timeMeasure);
  const study = new Study({
    settings,
    rule: ruleOf(run.manifest),
    budget: strategies[0],
    repeats,
    rngSeed,
    cases: run.cases,
    belongs: (source, caseClass) =>
      Object.keys(caseClass.when).length === 0 || fitsPreset(caseClass, featuresOf(source)),
    journal,
    clock: () => clock.now(),
  });
  const driver = new StudyDriver(run, study, clock, before.cause);
  await run.readBack((result) => driver.restore(result));
  if (before.state === 'finished' || study.schedule.open.size === 0) return driver;
  const isOpen = (result: Result): boolean => study.schedule.isOpen(result.case, result.repeat);
  return (await discardSplit(run, isQueued, isOpen)) > 0 ? restore(run, before, startedAt, isQueued) : driver;
}

function extend({ study }: StudyDriver, more: LimitRequest, isFinished: boolean): void {
  const { budget, repeats, settings } = study.parts;
  const limits = chooseLimits(
    { ...more, screen: 'off' },
    { budget, isAnytime: false, classes: settings.classes.length, repeats },
  );
  study.extend(limits, isFinished);
}

/** Finishes a study, new or interrupted, and writes its best.json. `for` and `jobs` give it more. Its clock runs from `startedAt`. */
export async function finishStudy(
  run: RunFolder,
  options: SessionOptions & Pick<LimitRequest, 'for' | 'jobs'>,
  startedAt: number = awakeNow(),
): Promise<StudyOutcome> {
  const folder = run.path;
  const stored = loadStudy(folder);
  const driver = await restore(run, stored, startedAt, chosenQueue(options.queue, run.manifest) !== undefined);
  const { study } = driver;
  if ((options.for ?? options.jobs) !== undefined) extend(driver, options, stored.state === 'finished');
  else if (stored.state === 'finished' && stored.jobs === study.jobs && existsSync(join(folder, STUDY_FILES.best))) {
    return { kind: 'study', folder, study: stored };
  }
  if (!study.isOutOfTime && !driver.isHopeless) {
    driver.save('unfinished');
    const unfinished = [...study.schedule.open.values()];
    await Session.hold(run, options, (session) => driver.play(session, unfinished)).catch((error) => {
      driver.saveInBackground();
      throw error;
    });
  }
  if (study.failures < study.jobs) return { kind: 'study', folder, study: driver.save('finished') };
  driver.save('failed');
  throw new Error(
    study.jobs === 0
      ? `no job ended within ${formatDuration(study.limits.forMs ?? 0)}: tune for longer, or at a shorter --budget`
      : `the study stopped, as all of its ${counted(study.jobs, 'job')} failed; the first with ${driver.cause ?? 'the cause that `stratbench log` shows'}`,
  );
}
