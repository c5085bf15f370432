// Times the report of 100,000 results: the whole command, and the page in Chromium. Prints a Markdown table.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { median } from 'd3-array';
import { markdownTable } from 'markdown-table';
import { type Browser, chromium } from 'playwright-core';
import seedrandom from 'seedrandom';
import { type Cell, toCsv } from '../../bench/core/csv.ts';
import { findChromium, HOW_TO_GET_ONE } from '../../bench/pages/page/chromium.fixture.ts';
import { packageFile } from '../../strategies/package-file.ts';

const RESULTS = 100_000;
const STRATEGY_COUNTS = [2, 10, 100, 1000];
const TIMES = 3;
const FAILING = 0.01;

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

async function measure(browser: Browser, folder: string, strategies: number): Promise<string[]> {
  const [csv, out] = [join(folder, 'made-up.csv'), join(folder, 'report.html')];
  writeFileSync(csv, madeUpResults(strategies));
  const samples: number[][] = [];
  while (samples.length < TIMES) {
    const start = performance.now();
    execFileSync(process.execPath, [packageFile('dist/cli.js'), 'report', csv, '--better', 'higher', '--out', out]);
    const written = performance.now() - start;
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
  const shape = `${strategies} × ${(RESULTS / strategies).toLocaleString('en')}`;
  return [shape, `${(statSync(out).size / 1e6).toFixed(1)} MB`, ...[0, 1, 2, 3].map(seconds)];
}

const executablePath = findChromium();
if (executablePath === undefined) throw new Error(`this needs Chromium: ${HOW_TO_GET_ONE}`);
const browser = await chromium.launch({ executablePath });
const folder = mkdtempSync(join(tmpdir(), 'stratbench-report-'));
try {
  const rows = [
    ['Strategies × cases', 'Page', 'Written in', 'Usable after', 'Sorting the cases', "The page's CPU for both"],
  ];
  for (const strategies of STRATEGY_COUNTS) rows.push(await measure(browser, folder, strategies));
  console.log(markdownTable(rows));
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
