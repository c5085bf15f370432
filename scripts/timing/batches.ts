// What the workbench adds to a batch, from very short jobs to long ones, and what large runs cost to read.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Result } from '../../bench/core/result.ts';
import { readResults } from '../../bench/store/read-results.ts';
import { packageFile } from '../../strategies/package-file.ts';
import { cli, type Measurement, measure, medianMs, perSecond, report, scratch, seconds } from './measure.ts';

/** The words that run a script with the package's API as `api`. */
function script(code: string): string[] {
  const api = pathToFileURL(packageFile('dist/index.js'));
  return [process.execPath, '--input-type=module', '-e', `import * as api from '${api}'; ${code}`];
}

async function resultsOf(run: string): Promise<Result[]> {
  const results: Result[] = [];
  await readResults(join(scratch, run, 'results.csv'), (result) => results.push(result));
  return results;
}

/** A red-knight case whose answer is `Impossible`. */
const NO_PATH = '6 5 1 0 5';

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export async function shortJobs(): Promise<void> {
  const [starts, cases] = [10_000, 50_000];
  const floorMs = await medianMs(3, ['sh', '-c', `seq ${starts} | xargs -P2 -n1 /bin/true`]);
  report('`xargs -P2` starting `/bin/true`', perSecond(starts, floorMs));
  const seeds = `100001-${100_000 + cases}`;
  const batches: [string, number, string[]][] = [
    ['`direct`, command line', cases, cli(`run red-knight direct --seeds ${seeds} --threads 2`)],
    [
      '`direct`, API',
      cases,
      script(`await api.run({ problem: 'red-knight', strategies: ['direct'], seeds: '${seeds}', threads: 2 })`),
    ],
    ['`direct` and `bfs`, command line', 2 * cases, cli(`run red-knight --seeds ${seeds} --threads 2`)],
  ];
  for (const [what, jobs, command] of batches) {
    const ms = await medianMs(3, command);
    const ratio = (jobs / ms / (starts / floorMs)).toFixed(1);
    report(`50,000 red-knight cases, ${what}`, `${perSecond(jobs, ms)}, ${ratio} × xargs`, 'at least 4 ×');
  }
  report('A batch of one job', seconds(await medianMs(5, cli('run red-knight direct --seeds 7001'))));
}

export async function programs(): Promise<void> {
  const jobs = 3000;
  writeFileSync(join(scratch, 'apart.txt'), NO_PATH);
  const command = cli([
    'run',
    'red-knight',
    '--exec',
    'p=echo Impossible',
    '--cases',
    'apart.txt',
    '--repeats',
    `${jobs}`,
    '--threads',
    '2',
  ]);
  report('`--exec` jobs of a program that only prints', perSecond(jobs, await medianMs(3, command)));
}

const THINKER = `import { defineStrategy, redKnight } from 'stratbench';
  export default defineStrategy(redKnight, { name: 'thinker', solve(query, { deadline }) {
    while (!deadline.expired());
    return null;
  } });`;

export async function longJobs(): Promise<void> {
  const [jobs, threads] = [120, 2];
  const timeShare = async (what: string, batch: string, out: string): Promise<void> => {
    const { ms } = await measure(cli(`run ${batch} --budget 1s --threads ${threads} --out ${out}`));
    const share = sum((await resultsOf(out)).map((result) => result.ms ?? 0)) / (threads * ms);
    report(
      `${jobs} jobs of 1 s, ${what}: share of the command's time spent in it`,
      `${(100 * share).toFixed(1)}%`,
      'at least 99%',
    );
  };
  writeFileSync(join(scratch, 'thinker.ts'), THINKER);
  writeFileSync(join(scratch, 'apart.txt'), NO_PATH);
  await timeShare(
    'a red-knight strategy that spins',
    `red-knight ./thinker.ts --cases apart.txt --repeats ${jobs}`,
    'thought',
  );
  await timeShare("square-remover's `beam`", `square-remover beam --seeds 7001-${7000 + jobs}`, 'long');
  const pooled = await resultsOf('long');

  const ratios: number[] = [];
  for (const result of pooled.slice(0, 20)) {
    await measure(
      cli(`run square-remover beam --seeds ${result.case} --budget 1s --threads 1 --out alone-${result.case}`),
    );
    ratios.push(result.score / (await resultsOf(`alone-${result.case}`))[0].score);
  }
  report(
    "`beam`'s score in the full pool over its score alone, 20 cases",
    (sum(ratios) / ratios.length).toFixed(3),
    '1',
  );
}

function timeAndMemory({ ms, peakMb }: Measurement): string {
  return `${seconds(ms)}, ${peakMb.toFixed(0)} MB`;
}

export async function largeRuns(): Promise<void> {
  for (const rows of [100_000, 1_000_000]) {
    const [run, count] = [`rows-${rows}`, rows.toLocaleString('en')];
    const batch = await measure(cli(`run red-knight --seeds 200001-${200_000 + rows / 2} --n 5..60 --out ${run}`));
    const course = [0.2, 0.5, 0.8].map((share) =>
      batch.residentMb[Math.floor(share * batch.residentMb.length)].toFixed(0),
    );
    const files = readdirSync(join(scratch, run), { recursive: true }).length;
    const isLarge = rows === 1_000_000;
    report(
      `A batch of ${count} jobs`,
      `${seconds(batch.ms)}; ${course.join(', ')} MB at 20, 50, 80%; ${batch.peakMb.toFixed(0)} MB for the leaderboard; ${files} files`,
      isLarge ? 'flat memory' : '',
    );
    const target = isLarge ? '5 s, 500 MB' : '';
    for (const command of ['show', 'show --by n:4', 'compare', 'resume']) {
      const [name, ...flags] = command.split(' ');
      report(`\`${command}\` on ${count} rows`, timeAndMemory(await measure(cli([name, run, ...flags]))), target);
    }
    const reading = script(`api.leaderboard(await api.loadResults('${run}'))`);
    report(`\`loadResults\` and \`leaderboard\` on ${count} rows`, timeAndMemory(await measure(reading)), target);
    if (!isLarge)
      report(
        `\`report\` on ${count} rows`,
        timeAndMemory(await measure(cli(`report ${run} --out report.html`))),
        '5 s',
      );
  }
}
