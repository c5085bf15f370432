// Times `ui` in a project with 1,000 stored runs: its first view, and the CPU that following a run takes (Linux only).
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { globSync } from 'tinyglobby';
import { readProc } from '../../bench/process/process-tree.ts';
import { cpuSeconds, launchChromium } from './browser.ts';
import { makeManyRuns } from './many-runs.ts';
import { cli, measure, report, scratch, seconds } from './measure.ts';

const FOLLOW_SECONDS = 60;
/** Its first results are drawn as they double. The time that is measured begins after that. */
const SETTLE_SECONDS = 15;
const TICKS_A_SECOND = 100;

const children: ChildProcess[] = [];
process.on('exit', () => children.map((child) => child.kill()));

function start(args: string | string[]): ChildProcess {
  const [program, ...words] = cli(args);
  children.push(spawn(program, words, { cwd: scratch, stdio: ['ignore', 'pipe', 'ignore'] }));
  return children[children.length - 1];
}

function cpuSecondsOf({ pid = 0 }: ChildProcess): number {
  const [user, system] = readProc(pid, 'stat').replace(/.*\) /s, '').split(' ').slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_A_SECOND;
}

/** Opens the address the moment that a new server prints it. */
async function firstView(
  browser: Browser,
  awaited = '#progress svg',
): Promise<{ server: ChildProcess; page: Page; ms: number }> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const server = start('ui --port 0');
  const [address] = await once(server.stdout as Readable, 'data');
  await page.goto(String(address).trim(), { waitUntil: 'commit' });
  const ms = await page.evaluate<number>(`new Promise((done) => {
    const look = () => document.querySelector('${awaited}') ? setTimeout(() => done(performance.now())) : requestAnimationFrame(look);
    look();
  })`);
  return { server, page, ms };
}

await makeManyRuns();
const browser = await launchChromium();
for (const cache of globSync('.stratbench/history*', { cwd: scratch })) rmSync(join(scratch, cache));
for (const [what, awaited] of [
  ['the list of versions', '#versions'],
  ['their figures too', '#progress svg'],
]) {
  const { server, page, ms } = await firstView(browser, awaited);
  report(`With the history's cache deleted: ${what}`, seconds(ms));
  server.kill();
  await page.close();
}
await measure(cli('history sum'));
const times: number[] = [];
while (times.length < 4) {
  const { server, page, ms } = await firstView(browser);
  times.push(ms);
  server.kill();
  await page.close();
}
const { server, page, ms } = await firstView(browser);
report(
  'The first view of 1,000 runs, from a server just started',
  seconds([...times, ms].sort((a, b) => a - b)[2]),
  'under 1 s',
);
report("The server's CPU until then, its start included", seconds(1000 * cpuSecondsOf(server)));

const programs = ['a=sleep 0.1; echo 1', 'b=sleep 0.1; echo 2'].flatMap((program) => ['--exec', program]);
start([...'run sum --seeds 1-5000 --threads 1'.split(' '), ...programs, '--out', join('runs', 'followed')]);
await page.locator('#playing a').click();
await page.locator('#cases').waitFor();
await setTimeout(1000 * SETTLE_SECONDS);
const used = async (): Promise<number[]> => [cpuSecondsOf(server), await cpuSeconds(browser)];
const before = await used();
await setTimeout(1000 * FOLLOW_SECONDS);
const [ofServer, ofBrowser] = (await used()).map((after, at) => (100 * (after - before[at])) / FOLLOW_SECONDS);
report('Following a run of ten jobs a second: the server', `${ofServer.toFixed(2)}% of a core`, 'under 2%');
report("Meanwhile, all of Chromium's processes", `${ofBrowser.toFixed(2)}% of a core`);
await browser.close();
process.exit();
