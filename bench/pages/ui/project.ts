// The project's runs, kept up to date at a cost that timed jobs don't feel. It only reads.
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { type History, loadHistory } from '../../batch/history.ts';
import { RUN_FILES } from '../../core/result.ts';
import { progressOf } from '../../load/progress.ts';
import { isBeingWritten } from '../../process/lock.ts';
import { type KnownRun, knownRuns, OWN_FOLDER, RUNS_FOLDER } from '../../store/known-runs.ts';
import { plainLabelOf } from '../../store/versions.ts';
import { STUDY_FILES, type StudySettings } from '../../tune/settings.ts';
import type { Pulse, RunRow } from './data.ts';

/** Only a look into each folder shows that an old run was resumed, so that is done this seldom. */
const SWEEP_MS = 10_000;
const LINE_FEED = 10;

const changedAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

function isPlaying(folder: string): boolean {
  return existsSync(folder) && isBeingWritten(folder);
}

export class Project {
  /** The newest first. */
  runs: KnownRun[] = [];
  private stamp = 0;
  private listStamp?: string;
  private unready: string[] = [];
  private sweptAt = 0;
  private playing = new Set<string>();
  /** By folder: when it last changed, and how much of its results has been counted. */
  private readonly changes = new Map<string, number | undefined>();
  private readonly counts = new Map<string, { file: number; bytes: number; lines: number }>();
  private readonly histories = new Map<string, { stamp: string; history: Promise<History> }>();

  /** Catches up with runs that have begun, ended or gone. */
  refresh(): void {
    // A run's folder is there before its manifest, so those that lack one yet are looked into as well.
    const listStamp = [RUNS_FOLDER, join(OWN_FOLDER, 'runs.txt'), ...this.unready].map(changedAt).join();
    const isListNew = listStamp !== this.listStamp;
    if (isListNew) this.list(listStamp);
    const isSweep = isListNew || performance.now() > this.sweptAt + SWEEP_MS;
    const touched = isSweep ? this.sweep() : [];
    const playing = new Set([...this.playing, ...touched].filter(isPlaying));
    const hasEnded = [...this.playing, ...touched].some((folder) => !playing.has(folder));
    if (isListNew || hasEnded || playing.size !== this.playing.size) this.stamp++;
    this.playing = playing;
  }

  async pulse(): Promise<Pulse> {
    const playing = this.runs.filter(({ folder }) => this.playing.has(folder));
    return { stamp: this.stamp, playing: await Promise.all(playing.map((run) => this.rowOf(run))) };
  }

  /** The one way from a request to the disk: a folder is read only if it is among the project's runs. */
  run(folder: string | undefined): KnownRun {
    const run = this.runs.find((known) => known.folder === folder);
    if (run === undefined) throw new InputError(`this project has no run ${folder ?? 'of no name'}`);
    return run;
  }

  /** `isCurrent` asks for the latest results of runs that still play; else they may be as of any moment of the run. */
  async history(problem: string, isCurrent: boolean): Promise<History> {
    const stamp = `${this.stamp} ${(await this.pulse()).playing.map(({ done }) => done)};`;
    const kept = this.histories.get(problem);
    if (kept?.stamp.startsWith(isCurrent ? stamp : `${this.stamp} `)) return kept.history;
    const history = loadHistory(problem, { readOnly: true });
    this.histories.set(problem, { stamp, history });
    return history;
  }

  async rowOf(run: KnownRun): Promise<RunRow> {
    const { folder, manifest } = run;
    const { kind, problem, startedAt, note, strategies, shortNames = {} } = manifest;
    const file = join(folder, RUN_FILES.results);
    const isFinished = existsSync(join(folder, kind === 'study' ? STUDY_FILES.best : RUN_FILES.leaderboard));
    const names = strategies.map((one) => [plainLabelOf(one), shortNames[one.version]].filter(Boolean).join('@'));
    return {
      ...{ folder, kind, startedAt, note, problem: problem.name, strategies: [...new Set(names)] },
      state: this.playing.has(folder) ? 'playing' : isFinished ? 'finished' : 'stopped',
      done: await this.countJobs(file),
      planned: kind === 'study' ? (manifest.study as StudySettings).jobs : progressOf({ file, run }, new Map()).planned,
    };
  }

  private list(listStamp: string): void {
    this.listStamp = listStamp;
    this.runs = knownRuns();
    const known = new Set(this.runs.map(({ folder }) => folder));
    const inside = existsSync(RUNS_FOLDER) ? readdirSync(RUNS_FOLDER).map((name) => join(RUNS_FOLDER, name)) : [];
    this.unready = inside.filter((folder) => !known.has(folder));
  }

  /** The folders that have changed since the last sweep. A writer's claim changes its folder. */
  private sweep(): string[] {
    this.sweptAt = performance.now();
    return this.runs.flatMap(({ folder }) => {
      const [before, now] = [this.changes.get(folder), changedAt(folder)];
      this.changes.set(folder, now);
      return before === now ? [] : folder;
    });
  }

  /** Reads only what was added since the last count. */
  private async countJobs(path: string): Promise<number> {
    const { size = 0, ino: file = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
    const kept = this.counts.get(path);
    let { bytes, lines } = kept?.file === file && kept.bytes <= size ? kept : { bytes: 0, lines: 0 };
    for await (const chunk of bytes < size ? createReadStream(path, { start: bytes, end: size - 1 }) : []) {
      for (let at = chunk.indexOf(LINE_FEED); at >= 0; at = chunk.indexOf(LINE_FEED, at + 1)) lines++;
    }
    this.counts.set(path, { file, bytes: size, lines });
    return Math.max(0, lines - 1);
  }
}
