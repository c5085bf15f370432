import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { type CaseSet, fileSet, seedSet } from '../core/case-set.ts';
import type { JobResult, RunContext } from '../core/job.ts';
import type { Manifest } from '../core/manifest.ts';
import { replaceFile } from '../core/replace-file.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { MB, within } from '../core/text.ts';
import { lockFolder } from '../process/lock.ts';
import { type Snapshot, saveSnapshot } from '../project/code/snapshot.ts';
import { packAnswers } from './answers.ts';
import { LiveResults } from './live-results.ts';
import { readManifest } from './manifest.ts';
import { recover, rewrite } from './recover.ts';
import { appendTraces } from './traces.ts';
import { shortNamesFor } from './versions.ts';

/** A run keeps the texts of its case files, so that it resumes and replays whatever becomes of their folder. */
function storeCases(folder: string, { files }: CaseSet): void {
  if (files) replaceFile(join(folder, RUN_FILES.cases), gzipSync(JSON.stringify(files), { level: 1 }));
}

export function storedCases(folder: string, { cases }: Manifest): CaseSet {
  if (cases.kind === 'seeds') return seedSet(cases.seeds, cases.choice);
  const file = join(folder, RUN_FILES.cases);
  return fileSet(
    cases.folder,
    within(file, () => JSON.parse(gunzipSync(readFileSync(file)).toString())),
  );
}

export function contextOf(folder: string, { problem, rngSeed }: Manifest, { choice }: CaseSet): RunContext {
  return { problem, choice, rngSeed, codeFolder: resolve(folder, RUN_FILES.code) };
}

/** Jobs that end close together are written together: within this time, and up to this much text. */
const FLUSH_MS = 50;
const FLUSH_CHARACTERS = MB;
const ROW_CHARACTERS = 200;
/** A study keeps every job's answer until they take this much, and then those of failures for a while. */
const STUDY_ANSWER_BYTES = { ok: 150 * MB, failed: 200 * MB };

/** Refuses a folder in which a new run would overwrite something. */
export function requireNoRun(folder: string): void {
  const { manifest, results, leaderboard, answers } = RUN_FILES;
  const taken = [manifest, results, leaderboard, answers, 'trials.csv', 'best.json'].find((name) =>
    existsSync(join(folder, name)),
  );
  if (taken === undefined) return;
  const hint = taken === manifest ? `, or finish that run with \`stratbench resume ${folder}\`` : '';
  throw new InputError(
    `${folder} already holds ${taken === manifest ? 'a run' : `a ${taken}`}: choose another --out${hint}`,
  );
}

/** A run's folder, open for writing. */
export class RunFolder {
  readonly path: string;
  readonly manifest: Manifest;
  readonly cases: CaseSet;
  readonly context: RunContext;
  /** Called if a write fails in the background. */
  onError: (error: Error) => void = () => {};
  private readonly unlock: () => void;
  private writer?: LiveResults;
  private unwritten: JobResult[] = [];
  private unwrittenCharacters = 0;
  private timer?: NodeJS.Timeout;
  /** After a failed write nothing more is written, so that a torn row stays the last one. */
  private failure?: Error;

  private constructor(path: string, manifest: Manifest, cases: CaseSet, unlock: () => void) {
    this.path = path;
    this.manifest = manifest;
    this.cases = cases;
    this.unlock = unlock;
    this.context = contextOf(path, manifest, cases);
  }

  static async create(path: string, manifest: Manifest, cases: CaseSet, code: Snapshot[]): Promise<RunFolder> {
    requireNoRun(path);
    within(`cannot make the folder ${path}`, () => mkdirSync(path, { recursive: true }));
    const run = new RunFolder(path, manifest, cases, await lockFolder(path));
    try {
      requireNoRun(path);
      for (const snapshot of code) saveSnapshot(run.context.codeFolder, snapshot);
      storeCases(path, cases);
      manifest.shortNames = shortNamesFor(manifest);
      // From here on the folder is a run, which `resume` can finish.
      replaceFile(join(path, RUN_FILES.manifest), `${JSON.stringify(manifest, null, 2)}\n`);
      run.writer = new LiveResults(path);
      return run;
    } catch (error) {
      run.unlock();
      throw error;
    }
  }

  /** Opens a stored run. Call `readBack` before `record`. */
  static async open(path: string): Promise<RunFolder> {
    const manifest = readManifest(path);
    return new RunFolder(path, manifest, storedCases(path, manifest), await lockFolder(path));
  }

  /** Passes the results that the folder held when it was opened to `visit`, in their order; none for a new run. */
  async readBack(visit: (result: Result) => void): Promise<void> {
    this.writer ??= await recover(this.path, visit);
  }

  /** Takes rows out of results.csv. Call `readBack` again before `record`. */
  async discard(isUnwanted: (result: Result) => boolean): Promise<void> {
    await rewrite(join(this.path, RUN_FILES.results), (result) => !isUnwanted(result));
    this.writer = undefined;
  }

  record(job: JobResult): void {
    const { answer, log, files = {} } = job.transcript;
    this.unwritten.push(job);
    for (const path in files) this.unwrittenCharacters += files[path].length;
    this.unwrittenCharacters += answer.length + log.length + ROW_CHARACTERS;
    if (this.unwrittenCharacters > FLUSH_CHARACTERS || (job.result.ms ?? 0) > FLUSH_MS) this.flush();
    else this.timer ??= setTimeout(() => this.flushInBackground(), FLUSH_MS);
  }

  /** Writes what was recorded: first the answers, then the rows that point at them. */
  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.failure) throw this.failure;
    const jobs = this.unwritten.splice(0);
    this.unwrittenCharacters = 0;
    try {
      if (jobs.length === 0) this.writer?.mend();
      else {
        this.storeAnswers(jobs);
        (this.writer as LiveResults).append(jobs.map(({ result }) => result));
      }
    } catch (error) {
      this.failure = new Error(`cannot write to ${this.path}: ${messageOf(error)}`);
      throw this.failure;
    }
  }

  /** Gives the folder up, without flushing. */
  close(): void {
    clearTimeout(this.timer);
    this.writer?.close();
    this.unlock();
  }

  /** Appends the jobs' answers, and notes in each result where its own stands. */
  private storeAnswers(jobs: readonly JobResult[]): void {
    const file = join(this.path, RUN_FILES.answers);
    const answerAt = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
    const keepsAll = this.manifest.kind === 'batch' || this.manifest.keepAnswers;
    const isKept = ({ result }: JobResult): boolean =>
      keepsAll || answerAt < STUDY_ANSWER_BYTES[result.status === 'ok' ? 'ok' : 'failed'];
    const kept = jobs.filter(isKept);
    const member = kept.length > 0 ? packAnswers(kept) : Buffer.of();
    appendFileSync(file, member);
    if (this.manifest.kind === 'batch') appendTraces(this.path, jobs);
    for (const job of jobs) Object.assign(job.result, { answerAt, answerBytes: isKept(job) ? member.length : 0 });
  }

  private flushInBackground(): void {
    try {
      this.flush();
    } catch (error) {
      this.onError(error as Error);
    }
  }
}
