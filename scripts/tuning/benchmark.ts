// Sets the tuner, with half the budget, beside the peers' recorded studies on real programs.
//   npx tsx scripts/tuning/benchmark.ts                   the table, from results.csv
//   npx tsx scripts/tuning/benchmark.ts --scenarios DIR   first runs the studies that results.csv lacks
// Each folder in DIR holds an irace scenario.txt, and in test/ the instances that no tuner sees. A scenario that is
// scored by run time also has scenario-capping.txt.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual, parseArgs } from 'node:util';
import { switchesOf } from '../../bench/project/irace-problem.ts';
import { scenarioOptions } from '../../bench/tune/scenario/scenario.ts';
import { ScenarioFile } from '../../bench/tune/scenario/scenario-file.ts';
import { tune } from '../../bench/tune/tune.ts';
import { packageFile } from '../../strategies/package-file.ts';
import type { ParamValues } from '../../strategies/params.ts';
import { appendRecord, CAPPED, halfOf, OURS, readRecords, type StudyRecord, table } from './records.ts';

const [PLAIN_FILE, CAPPING_FILE] = ['scenario.txt', 'scenario-capping.txt'];
const PEERS_BUDGETS = ['600', '1200'];
const FIRST_TEST_SEED = 7000;

const { values: flags } = parseArgs({
  options: {
    scenarios: { type: 'string' },
    only: { type: 'string', multiple: true },
    repeats: { type: 'string', default: '5' },
    results: { type: 'string', default: packageFile('scripts/tuning/results.csv') },
  },
});

/** The defaults' total test cost, by scenario. */
const baselines = new Map<string, number>();

/** Each setting's total cost on the test instances. They take turns, so that a drifting load meets all alike. */
function testCosts(folder: string, switches: Record<string, string>, settings: ParamValues[]): number[] {
  const runner = new ScenarioFile(join(folder, PLAIN_FILE)).path('targetRunner') ?? join(folder, 'target-runner');
  const totals = settings.map(() => 0);
  for (const [index, name] of readdirSync(join(folder, 'test')).sort().entries()) {
    for (const [at, setting] of settings.entries()) {
      const words = [
        '1',
        '1',
        `${FIRST_TEST_SEED + index}`,
        join(folder, 'test', name),
        ...switchesOf(switches, setting),
      ];
      totals[at] += Number.parseFloat(execFileSync(runner, words, { encoding: 'utf8' }));
    }
  }
  return totals;
}

function testGain(folder: string, switches: Record<string, string>, defaults: ParamValues, tuned: ParamValues): number {
  if (isDeepStrictEqual(tuned, defaults)) return 0;
  const known = existsSync(join(folder, CAPPING_FILE)) ? undefined : baselines.get(folder);
  const [cost, baseline = known as number] = testCosts(
    folder,
    switches,
    known === undefined ? [tuned, defaults] : [tuned],
  );
  baselines.set(folder, baseline);
  return Number(((100 * (baseline - cost)) / Math.abs(baseline)).toFixed(3));
}

async function study(folder: string, budget: string, repeat: number): Promise<Pick<StudyRecord, 'gain' | 'cpu_s'>> {
  const out = mkdtempSync(join(tmpdir(), 'stratbench-tuning-'));
  const isCapped = budget === CAPPED;
  const given = { out, rngSeed: repeat, threads: 1, jobs: isCapped ? undefined : budget };
  const options = await scenarioOptions(join(folder, isCapped ? CAPPING_FILE : PLAIN_FILE), given);
  const { study } = await tune(
    isCapped ? { ...options, for: `${Number.parseFloat(options.for ?? '') / 2}s` } : options,
  );
  rmSync(out, { recursive: true });
  const gain = testGain(folder, options.design?.switches ?? {}, study.environment ?? {}, study.classes[0].setting);
  // irace takes only a whole bound, so a runner of short jobs reports milliseconds in place of seconds.
  return { gain, cpu_s: isCapped ? Math.round(study.elapsedMs / 1000) / 1000 : undefined };
}

async function runMissing(root: string): Promise<void> {
  const names = flags.only ?? readdirSync(root).filter((name) => existsSync(join(root, name, PLAIN_FILE)));
  for (let repeat = 1; repeat <= Number(flags.repeats); repeat++) {
    for (const scenario of names) {
      const folder = resolve(root, scenario);
      for (const budget of [
        ...PEERS_BUDGETS.map(halfOf),
        ...(existsSync(join(folder, CAPPING_FILE)) ? [CAPPED] : []),
      ]) {
        const key = { scenario, tuner: OURS, budget, repeat };
        if (readRecords(flags.results).some((record) => isDeepStrictEqual(record, { ...record, ...key }))) continue;
        const record = { ...key, ...(await study(folder, budget, repeat)) };
        appendRecord(flags.results, record);
        console.error(`${scenario}, ${budget}, repeat ${repeat}: ${record.gain}%`);
      }
    }
  }
}

if (flags.scenarios !== undefined) await runMissing(flags.scenarios);
console.log(table(readRecords(flags.results)));
