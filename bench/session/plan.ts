// What a batch and a study share when they begin: the options, the folder and its manifest.
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { availableParallelism, hostname } from 'node:os';
import { join } from 'node:path';
import type { LineUp } from '../batch/variants.ts';
import type { CaseRequest, CaseSet } from '../core/case-set.ts';
import { parseWhole } from '../core/values.ts';
import type { Contest } from '../project/setup.ts';
import { type AllowanceRequest, parseRngSeed } from '../project/variants.ts';
import { checkedQueue } from '../runners/queue/address.ts';
import { RUNS_FOLDER, rememberRun } from '../store/known-runs.ts';
import { FORMAT_VERSION, type Manifest } from '../store/manifest.ts';
import { RunFolder } from '../store/run-folder.ts';
import type { SessionOptions } from './session.ts';

const MOST_THREADS = 1024;
const MOST_REPEATS = 10_000;

export interface CommonOptions extends CaseRequest, AllowanceRequest, SessionOptions {
  problem: string;
  /** Default: stratbench.config.ts in the current folder, if there is one. */
  config?: string;
  /** Default: a new folder in ./runs. */
  out?: string;
  repeats?: string | number;
  rngSeed?: string | number;
  note?: string;
}

/** The given number of threads, or else one a physical core. */
export async function chooseThreads(given?: string | number): Promise<number> {
  if (given !== undefined) return parseWhole('--threads', given, 1, MOST_THREADS);
  const { cpu } = await import('systeminformation/cpu');
  return Math.min(availableParallelism(), (await cpu()).physicalCores || Number.POSITIVE_INFINITY);
}

export function parseRepeats(given: string | number = 1): number {
  return parseWhole('--repeats', given, 1, MOST_REPEATS);
}

function newFolder(name: string): string {
  const localTime = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString();
  const stem = join(
    RUNS_FOLDER,
    `${name.replace(/[^\w.-]+/g, '-')}-${localTime.slice(0, 19).replace(/[-:]/g, '').replace('T', '-')}`,
  );
  for (let count = 1; ; count++) {
    const folder = count === 1 ? stem : `${stem}-${count}`;
    // Making it claims the name, against a run that starts in the same second.
    if (mkdirSync(folder, { recursive: true }) !== undefined) return folder;
  }
}

function gitCommit(): string | undefined {
  const describe = ['describe', '--always', '--dirty', '--abbrev=40', '--exclude=*'];
  return spawnSync('git', describe, { encoding: 'utf8' }).stdout?.trim() || undefined;
}

/** The manifest of a run with these options. `own` holds what only a batch or only a study knows. */
async function manifestFor(
  { record }: Contest,
  cases: CaseSet,
  { players }: LineUp,
  options: CommonOptions,
  own: Pick<Manifest, 'kind'> & Partial<Manifest>,
): Promise<Manifest> {
  return {
    formatVersion: FORMAT_VERSION,
    startedAt: new Date().toISOString(),
    note: options.note,
    problem: record,
    strategies: players,
    cases: cases.record,
    budgetsMs: [...new Set(players.flatMap(({ budgetMs, work }) => (work === undefined ? [budgetMs] : [])))],
    repeats: parseRepeats(options.repeats),
    rngSeed: parseRngSeed(options.rngSeed),
    threads: await chooseThreads(options.threads),
    queue: await checkedQueue(options.queue),
    gitCommit: gitCommit(),
    host: hostname(),
    node: process.version,
    ...own,
  };
}

/** Makes the run's folder. Check all options first, so that a mistake leaves nothing behind. */
export async function beginRun(
  contest: Contest,
  cases: CaseSet,
  lineUp: LineUp,
  options: CommonOptions,
  own: Pick<Manifest, 'kind'> & Partial<Manifest>,
): Promise<RunFolder> {
  const manifest = await manifestFor(contest, cases, lineUp, options, own);
  const folder = options.out ?? newFolder(`${contest.problem.name}${own.kind === 'study' ? '-tune' : ''}`);
  const run = await RunFolder.create(folder, manifest, cases, [...contest.snapshots, ...lineUp.snapshots]);
  rememberRun(folder);
  return run;
}
