// What was typed becomes a plan, in which everything is checked. Only then is a folder made.

import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { cpus, hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { packageFile } from '../../strategies/package-file.ts';
import type { CaseRequest, CaseSet } from '../core/case-set.ts';
import { FORMAT_VERSION, type Manifest } from '../core/manifest.ts';
import { parseWhole } from '../core/values.ts';
import type { Variant } from '../core/variant.ts';
import { listed } from '../core/wording.ts';
import type { Snapshot } from '../project/code/snapshot.ts';
import { build, findSetup, type LoadedConfig, type ProblemSetup } from '../project/setup.ts';
import { type BudgetRequest, parsePrograms, parseRngSeed } from '../project/strategies.ts';
import { checkedQueue } from '../runners/queue/address.ts';
import { chooseThreads } from '../runners/runner.ts';
import { RUNS_FOLDER, rememberRun } from '../store/known-runs.ts';
import { readBestKnown } from '../store/read-best-known.ts';
import { RunFolder, requireNoRun } from '../store/run-folder.ts';
import type { SessionOptions } from './session.ts';

const MAX_REPEATS = 10_000;

export interface CommonOptions extends CaseRequest, BudgetRequest, SessionOptions {
  problem: string;
  /** Default: stratbench.config.ts in the current folder, if there is one. */
  config?: string | LoadedConfig;
  /** Default: a new folder in ./runs. */
  out?: string;
  repeats?: string | number;
  rngSeed?: string | number;
  note?: string;
  /** Programs, each as `label=command`. */
  exec?: readonly string[];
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

/** The options that a batch and a study share, checked. */
export interface CommonPlan extends Pick<Manifest, 'note' | 'repeats' | 'rngSeed' | 'threads' | 'queue'> {
  /** With its programs and tools built. */
  setup: ProblemSetup;
  bestKnown?: Record<string, number>;
  out?: string;
  reporter?: SessionOptions['reporter'];
}

/** All that a run will do. */
export interface Plan extends CommonPlan {
  cases: CaseSet;
  variants: Variant[];
  /** The code of the variants. */
  snapshots: Snapshot[];
  /** What only a batch or only a study has. */
  details: Pick<Manifest, 'kind'> & Partial<Manifest>;
}

export async function planCommon(options: CommonOptions): Promise<CommonPlan> {
  const { out, note } = options;
  if (out !== undefined) requireNoRun(out);
  const repeats = parseWhole('--repeats', options.repeats ?? 1, 1, MAX_REPEATS);
  const rngSeed = parseRngSeed(options.rngSeed);
  const threads = await chooseThreads(options.threads);
  const setup = await findSetup(options.problem, options.config);
  const queue = await checkedQueue(options.queue);
  await build(setup, parsePrograms(options.exec));
  const known = setup.entry.bestKnown;
  const bestKnown = typeof known === 'string' ? await readBestKnown(resolve(setup.folder, known)) : known;
  return { setup, bestKnown, reporter: options.reporter, out, note, repeats, rngSeed, threads, queue };
}

function manifestOf(plan: Plan, folder: string): Manifest {
  const { setup, bestKnown, cases, variants, note, repeats, rngSeed, threads, queue, details } = plan;
  return {
    formatVersion: FORMAT_VERSION,
    startedAt: new Date().toISOString(),
    note,
    problem: { ...setup.record, bestKnown },
    strategies: variants,
    cases: cases.record,
    budgetsMs: [...new Set(variants.flatMap(({ budgetMs, work }) => (work === undefined ? [budgetMs] : [])))],
    ...{ repeats, rngSeed, threads, queue },
    folder: resolve(folder),
    gitCommit: gitCommit(),
    host: hostname(),
    cpu: cpus()[0]?.model.trim(),
    stratbench: JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).version,
    node: process.version,
    ...details,
  };
}

function doubtNote({ source }: Variant): string[] {
  if (source.kind !== 'program' || source.doubt === undefined) return [];
  return [`${source.name} can't be frozen whole, as ${source.doubt}. So each run of it is a version of its own.`];
}

/** Makes the plan's folder, and holds it while `finish` fills it. */
export async function startRun<Outcome>(plan: Plan, finish: (run: RunFolder) => Promise<Outcome>): Promise<Outcome> {
  const { setup, cases, snapshots, details } = plan;
  const code = [...setup.snapshots, ...snapshots];
  const folder = plan.out ?? newFolder(`${setup.problem.name}${details.kind === 'study' ? '-tune' : ''}`);
  const run = await RunFolder.create(folder, manifestOf(plan, folder), cases, code);
  rememberRun(folder);
  if (cases.leftOut?.length) plan.reporter?.message(`Left out, as they are no cases: ${listed(cases.leftOut)}.`);
  for (const note of new Set(plan.variants.flatMap(doubtNote))) plan.reporter?.message(note);
  return finish(run).finally(() => run.close());
}
