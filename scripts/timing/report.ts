// Times the report of 10,000 traced jobs, and of 100,000 results: the whole command, and the page in Chromium. Prints a
// Markdown table. `traced` as an argument keeps to the first.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median, range } from 'd3-array';
import { markdownTable } from 'markdown-table';
import type { Browser } from 'playwright-core';
import seedrandom from 'seedrandom';
import { type Cell, toCsv } from '../../bench/core/csv.ts';
import type { JobResult } from '../../bench/core/job.ts';
import { readResults } from '../../bench/store/read-results.ts';
import { appendTraces } from '../../bench/store/traces.ts';
import { ResultsWriter } from '../../bench/store/write-results.ts';
import { launchChromium } from './browser.ts';
import { cli, measure, scratch } from './measure.ts';

const RESULTS = 100_000;
const STRATEGY_COUNTS = [2, 10, 100, 1000];
const TIMES = 3;
const FAILING = 0.01;
const TRACE_POINTS = 180;
const CONFIG = `
  import { defineConfig, defineProblem, defineStrategy, integer } from 'stratbench';
  const problem = defineProblem({
    name: 'cost', better: 'lower', budgetMs: 2000,
    generate: (seed) => seed, parse: Number, format: String, features: (seed) => ({ n: seed % 9 }), formatAnswer: String,
    judge: (seed, answer) => ({ valid: true, score: 10000 + seed + Number(answer) }),
  });
  const params = { extra: integer(0, 100, { default: 0 }) };
  const guess = defineStrategy(problem, { name: 'guess', params, solve: (_, { params, random }) => params.extra + random.below(100) });
  export default defineConfig({ problems: [{ problem, strategies: [guess] }] });`;

/** Runs in the page: when it has been painted with every figure, and how long sorting all cases then takes. */
const MEASURE = `(async () => {
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  const ready = await painted();
  if (document.querySelectorAll('figure svg').length < 5) throw new Error('a figure is missing');
  document.querySelector('#cases th:last-child button').click();
  return [ready, (await painted()) - ready];
})()`;

function madeUpResults(strategies: number): string {
  const random = seedrandom('report');
  const rows: Cell[][] = [['strategy', 'case', 'n', 'colors', 'status', 'score', 'ms', 'budget']];
  for (let seed = 1; seed <= RESULTS / strategies; seed++) {
    for (let place = 0; place < strategies; place++) {
      const budget = 100 * (1 + (place % 2));
      const outcome = random() < FAILING ? ['crash', -1] : ['ok', Math.round(10_000 + 20 * place + 500 * random())];
      rows.push([`s${place >> 1}`, seed, 8 + (seed % 9), 4 + (seed % 4), ...outcome, budget * random(), budget]);
    }
  }
  return toCsv(rows);
}

/** A real run of five strategies with ten repeats, given the times and traces of one-second jobs. */
async function tracedRun(): Promise<string> {
  const folder = join(scratch, 'traced');
  writeFileSync(join(scratch, 'stratbench.config.ts'), CONFIG);
  await measure(cli(`run cost --sweep extra=10,20,30,40,50 --seeds 1-200 --repeats 10 --out ${folder}`));
  const jobs: JobResult[] = [];
  const random = seedrandom('traces');
  await readResults(join(folder, 'results.csv'), (result) => {
    const trace = range(TRACE_POINTS).map((point): [number, number] => {
      const share = (point + random()) / TRACE_POINTS;
      return [Number((1000 ** share).toPrecision(5)), result.score + Math.floor(5000 * (1 - share) ** 3)];
    });
    jobs.push({ result: { ...result, ms: 1000 }, transcript: { answer: '', log: '', trace } });
  });
  new ResultsWriter(join(folder, 'results.csv')).append(jobs.map(({ result }) => result));
  appendTraces(folder, jobs);
  return folder;
}

async function timeReport(browser: Browser, shape: string, source: string): Promise<string[]> {
  const out = join(scratch, 'report.html');
  const samples: number[][] = [];
  while (samples.length < TIMES) {
    const written = (await measure(cli(['report', source, '--better', 'lower', '--out', out]))).ms;
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const session = await page.context().newCDPSession(page);
    await session.send('Performance.enable', { timeDomain: 'threadTicks' });
    await page.goto(pathToFileURL(out).href);
    const times = await page.evaluate<number[]>(MEASURE);
    const { metrics } = await session.send('Performance.getMetrics');
    // Unlike the clock, the CPU time of the page's thread holds on a busy machine.
    const cpuSeconds = metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN;
    samples.push([written, ...times, 1000 * cpuSeconds]);
    await page.close();
  }
  const seconds = (column: number): string => `${((median(samples, (row) => row[column]) ?? 0) / 1000).toFixed(2)} s`;
  return [shape, `${(statSync(out).size / 1e6).toFixed(1)} MB`, ...[0, 1, 2, 3].map(seconds)];
}

const browser = await launchChromium();
try {
  const rows = [
    ['Strategies × cases', 'Page', 'Written in', 'Usable after', 'Sorting the cases', "The page's CPU for both"],
  ];
  rows.push(await timeReport(browser, '5 × 200 × 10 repeats, traced', await tracedRun()));
  for (const strategies of process.argv[2] === 'traced' ? [] : STRATEGY_COUNTS) {
    const csv = join(scratch, 'made-up.csv');
    writeFileSync(csv, madeUpResults(strategies));
    rows.push(await timeReport(browser, `${strategies} × ${(RESULTS / strategies).toLocaleString('en')}`, csv));
  }
  console.log(markdownTable(rows));
} finally {
  await browser.close();
}
