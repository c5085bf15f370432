// Times the built product over a queue on this machine, and prints a Markdown table. It needs Linux and redis-server.
// Usage: npx tsx scripts/timing/queue.ts [part ...]
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { Redis } from 'ioredis';
import { RUN_FILES } from '../../bench/core/result.ts';
import { readProc } from '../../bench/process/process-tree.ts';
import { findRedis, HOW_TO_GET_REDIS, startRedis } from '../../bench/runners/queue/redis.fixture.ts';
import { unknownName } from '../../problems/input-error.ts';
import { cli, measure, perSecond, report, scratch, seconds } from './measure.ts';

const STRATEGY = `
  import { writeFileSync } from 'node:fs';
  import { defineStrategy, flag, integer, redKnight } from 'stratbench';
  export default defineStrategy(redKnight, {
    name: 'waits',
    params: {
      ms: integer(0, 10000, { default: 0 }),
      spins: flag({ default: false }),
      marks: flag({ default: false }),
      twin: integer(0, 9, { default: 0 }),
    },
    solve(query, { params, log }) {
      const start = Date.now();
      if (params.marks) writeFileSync('started', '');
      if (params.spins) while (Date.now() < start + params.ms);
      else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, params.ms);
      log(start + ' ' + Date.now());
      return null;
    },
  });`;
/** Odd rows apart, the piece never arrives, so the strategy's null is right. */
const UNREACHABLE_CASE = '7\n6 6 5 5\n';
const CLOCK_TICK_MS = 10;

type Span = [start: number, end: number];

const workers: ChildProcess[] = [];
let runs = 0;

async function addWorkers(count: number, threads: number): Promise<void> {
  const [program, ...args] = cli(`worker waits.ts --queue ${server.url} --threads ${threads}`);
  const start = (): ChildProcess =>
    spawn(program, args, {
      cwd: scratch,
      env: { ...process.env, TMPDIR: scratch },
      stdio: ['ignore', 'ignore', 'pipe'],
    });
  const added = Array.from({ length: count }, start);
  workers.push(...added);
  await Promise.all(added.map(({ stderr }) => stderr && once(stderr.resume(), 'data')));
}

async function endWorkers(): Promise<void> {
  await Promise.all(workers.splice(0).map((worker) => worker.kill() && once(worker, 'close')));
}

/** Plays `units` units of `twins` strategies. Returns the command's time, and when each job played. */
async function play(params: string, units: number, twins: number): Promise<{ ms: number; spans: Span[] }> {
  const out = `run-${runs++}`;
  const strategies = `./waits.ts:${params} --sweep twin=${Array.from({ length: twins }, (_, twin) => twin)}`;
  const cases = `--cases case.txt --repeats ${units} --budget 20s`;
  const { ms } = await measure(cli(`run red-knight ${strategies} ${cases} --queue ${server.url} --out ${out}`));
  const lines = gunzipSync(readFileSync(join(scratch, out, RUN_FILES.answers)))
    .toString()
    .trim()
    .split('\n');
  const jobs: { log: string; reason?: string }[] = lines.map((line) => JSON.parse(line));
  const failure = jobs.find(({ reason }) => reason !== undefined);
  if (failure || jobs.length !== units * twins)
    throw new Error(`${jobs.length} jobs were recorded: ${failure?.reason}`);
  return { ms, spans: jobs.map(({ log }) => log.split(' ').map(Number) as Span) };
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** From when every thread has had two jobs until the last one starts: the share of time spent inside strategies. */
function busyShare(spans: Span[], threads: number): number {
  const starts = spans.map(([start]) => start).sort((a, b) => a - b);
  const [from, to] = [starts[2 * threads - 1], starts[starts.length - 1]];
  const inside = spans.map(([start, end]) => Math.max(0, Math.min(end, to) - Math.max(start, from)));
  return inside.reduce((sum, ms) => sum + ms, 0) / (threads * (to - from));
}

async function busy(): Promise<void> {
  await addWorkers(2, 1);
  const { ms, spans } = await play('ms=1000,spins=true', 24, 2);
  const measured = `${percent(busyShare(spans, 2))}; whole command ${percent(24_000 / ms)}`;
  report('Busy time of 2 workers, jobs that compute for 1 s', measured, 'at least 97%');
}

async function scaling(): Promise<void> {
  const threads = 64;
  await addWorkers(8, threads / 8);
  // Here 64 processes start on a few cores, which they would not on 8 machines.
  await play('ms=3000', threads, 2);
  for (const [jobMs, jobsEach] of [
    [1000, 24],
    [100, 100],
  ]) {
    const { ms, spans } = await play(`ms=${jobMs}`, (threads * jobsEach) / 2, 2);
    const measured = `${percent((jobMs * jobsEach) / ms)} for the whole command; busy ${percent(busyShare(spans, threads))}`;
    const what = `Throughput of 8 workers with 8 threads against linear, jobs that sleep ${jobMs} ms`;
    report(what, measured, jobMs === 1000 ? 'at least 90%' : '');
  }
}

/** The CPU time so far of the children that have ended, which are the coordinators, and of the server. */
async function cpuMs(): Promise<[coordinators: number, server: number]> {
  const [user, system] = readProc(process.pid, 'stat').split(') ')[1].split(' ').slice(13, 15).map(Number);
  const used = [...(await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):(\S+)/gm)];
  return [(user + system) * CLOCK_TICK_MS, used.reduce((sum, [, spent]) => sum + 1000 * Number(spent), 0)];
}

async function limit(): Promise<void> {
  const units = 10_000;
  await addWorkers(1, 2);
  for (const twins of [1, 8]) {
    const before = await cpuMs();
    const { ms } = await play('ms=0', units, twins);
    const [coordinator, server] = (await cpuMs()).map((after, place) => after - before[place]);
    const each = (spent: number): string => `${(spent / units).toFixed(2)} ms`;
    report(
      `Tasks of ${twins} instant ${twins === 1 ? 'job' : 'jobs'}, with the server and a worker on the same cores`,
      `${perSecond(units, ms)}; CPU a task: coordinator ${each(coordinator)}, server ${each(server)}`,
    );
  }
}

async function recovery(): Promise<void> {
  await addWorkers(1, 1);
  const playing = play('ms=1000,marks=true', 1, 1);
  while (!existsSync(join(scratch, 'started'))) await setTimeout(10);
  workers.pop()?.kill('SIGKILL');
  const killedAt = Date.now();
  await addWorkers(1, 1);
  const [[start]] = (await playing).spans;
  report("From a worker's kill until another plays its job", seconds(start - killedAt), 'at most 30 s');
}

const PARTS: Record<string, () => Promise<void>> = { busy, scaling, limit, recovery };

const asked = process.argv.slice(2);
for (const name of asked) if (!(name in PARTS)) throw unknownName('part', name, Object.keys(PARTS));
if (findRedis() === undefined) throw new Error(`this needs redis-server: ${HOW_TO_GET_REDIS}`);
writeFileSync(join(scratch, 'waits.ts'), STRATEGY);
writeFileSync(join(scratch, 'case.txt'), UNREACHABLE_CASE);
const server = await startRedis();
const redis = new Redis(server.url);
try {
  console.log('| What | Measured | Target |\n|---|---|---|');
  for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name]().finally(endWorkers);
} finally {
  redis.disconnect();
  await server.remove();
}
