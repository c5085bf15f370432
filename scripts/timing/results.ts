// Times the reading of results: a million rows, and 10,000 traced jobs. With a folder, keeps the made-up runs there.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { JobResult } from '../../bench/core/job.ts';
import { FORMAT_VERSION } from '../../bench/core/manifest.ts';
import { RUN_FILES, type Trace } from '../../bench/core/result.ts';
import { loadResults } from '../../bench/load/load.ts';
import { convergence, ecdf, timeToTarget } from '../../bench/stats/convergence.ts';
import { appendTraces } from '../../bench/store/traces.ts';
import { ResultsWriter } from '../../bench/store/write-results.ts';
import { Random } from '../../problems/random.ts';
import { cli, measure, report, scratch, seconds } from './measure.ts';

const ROWS_AT_ONCE = 500;
const random = new Random('results');

/** Falls towards `score` over a second. */
function madeUpTrace(score: number, points: number): Trace {
  return Array.from({ length: points }, (_, at) => [
    Number((1000 ** ((at + 1) / points)).toFixed(3)),
    score + 5 * (points - 1 - at),
  ]);
}

function makeRun(name: string, strategies: number, cases: number, repeats: number, points: number): string {
  const folder = resolve(process.argv[2] ?? scratch, name);
  mkdirSync(folder, { recursive: true });
  const problem = { name: 'made-up', better: 'lower', scoring: 'relative', budgetMs: 1000 };
  const manifest = { formatVersion: FORMAT_VERSION, kind: 'batch', startedAt: new Date().toISOString(), problem };
  writeFileSync(
    join(folder, RUN_FILES.manifest),
    JSON.stringify({ ...manifest, strategies: [], cases: { kind: 'seeds', seeds: [[1, cases]] }, repeats }),
  );
  const writer = new ResultsWriter(join(folder, RUN_FILES.results));
  const jobs: JobResult[] = [];
  const total = strategies * cases * repeats;
  for (let job = 0; job < total; job++) {
    const [strategy, repeat, seed] = [
      job % strategies,
      Math.floor(job / strategies) % repeats,
      1 + Math.floor(job / strategies / repeats),
    ];
    const score = 10_000 + strategy + random.below(100);
    const ms = (900_000 + random.below(100_000)) / 1000;
    const identity = {
      strategy: `s${strategy}`,
      version: `version${strategy}`,
      budget: 1000,
      case: String(seed),
      repeat,
    };
    const usage = {
      ms,
      cpuMs: ms,
      peakMb: 20.5,
      rngSeed: random.below(2 ** 31),
      answerAt: 40 * job,
      answerBytes: 2531,
    };
    const place = {
      features: { n: 5 + (seed % 196) },
      host: 'here',
      input: `input${seed.toString(36).padStart(5, '0')}`,
    };
    jobs.push({
      result: { ...identity, ...usage, ...place, status: 'ok', score, measures: {} },
      transcript: { answer: '', log: '', trace: madeUpTrace(score, points) },
    });
    if (jobs.length < ROWS_AT_ONCE && job < total - 1) continue;
    appendTraces(folder, jobs);
    writer.append(jobs.splice(0).map(({ result }) => result));
  }
  return folder;
}

const million = makeRun('million', 2, 500_000, 1, 0);
for (const command of ['show', 'show --by n:4', 'show --scoring log', 'show --where ms>950', 'compare']) {
  const { ms, peakMb } = await measure(cli([...command.split(' '), million]));
  report(`\`${command}\` on 1,000,000 rows`, `${seconds(ms)}, ${Math.round(peakMb)} MB`, '5 s, 500 MB');
}

const traced = makeRun('traced', 5, 200, 10, 180);
const start = performance.now();
const set = await loadResults(traced, { traces: true });
const loaded = performance.now();
for (const figure of [convergence, timeToTarget, ecdf]) figure(set);
report('Loading 10,000 jobs with traces of 180 points', seconds(loaded - start), 'a few seconds');
report('Their convergence, time to a target and ECDF', seconds(performance.now() - loaded));
report('`compare` on them', seconds((await measure(cli(['compare', traced]))).ms));
