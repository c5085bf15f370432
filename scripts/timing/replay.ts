// Times the replay page in Chromium on the largest cases, and prints a Markdown table.
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { markdownTable } from 'markdown-table';
import type { Browser } from 'playwright-core';
import { replay } from '../../bench/index.ts';
import { swapsFor, wander } from '../../bench/pages/replay/answers.fixture.ts';
import { chameleon } from '../../problems/chameleon/index.ts';
import { squareRemover } from '../../problems/square-remover/index.ts';
import { cpuSeconds, launchChromium } from './browser.ts';

const FRAMES = 120;

/** Runs in the page: the time between frames while it plays, and the time that a jump to a far move blocks it. */
const MEASURE = `(async () => {
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  await frame();
  const ready = performance.now();
  const [gaps, jumps] = [[], []];
  document.querySelector('.play').click();
  for (let last = await frame(); gaps.length < ${FRAMES}; last += gaps.at(-1)) gaps.push((await frame()) - last);
  const slider = document.querySelector('[type=range]');
  for (let i = 1; i <= ${FRAMES}; i++) {
    const start = performance.now();
    slider.value = ((i * 0.618034) % 1) * slider.max;
    slider.dispatchEvent(new Event('input'));
    jumps.push(performance.now() - start);
    await frame();
  }
  return { ready, gaps, jumps };
})()`;

async function measure(browser: Browser, problem: string, texts: string[]): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'stratbench-replay-'));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    const files = texts.map((_, i) => join(folder, `${i}.txt`));
    for (const [i, file] of files.entries()) writeFileSync(file, texts[i]);
    const out = join(folder, 'replay.html');
    await replay({ problem, caseFile: files[0], answerFiles: files.slice(1), out });
    await page.goto(pathToFileURL(out).href);
    const cpuBefore = await cpuSeconds(browser);
    const { ready, gaps, jumps } = await page.evaluate<{ ready: number; gaps: number[]; jumps: number[] }>(MEASURE);
    const jump = (share: number): string => jumps.toSorted((a, b) => a - b)[Math.floor(share * FRAMES)].toFixed(1);
    return [
      `${(statSync(out).size / 1e6).toFixed(2)} MB`,
      `${ready.toFixed(0)} ms`,
      ((1000 * FRAMES) / gaps.reduce((sum, gap) => sum + gap)).toFixed(0),
      `${((1000 * ((await cpuSeconds(browser)) - cpuBefore)) / (2 * FRAMES)).toFixed(1)} ms`,
      `${jump(0.5)} ms, ${jump(0.95)} ms`,
    ];
  } finally {
    await page.close();
    rmSync(folder, { recursive: true });
  }
}

const picture = chameleon.generate(1, { ranges: { n: [100, 100] }, choices: {} });
const board = squareRemover.generate(1, { ranges: { n: [16, 16] }, choices: {} });
const [field, million] = [chameleon.format(picture), wander(picture, 1e6)];
const trials: [problem: string, about: string, texts: string[]][] = [
  [chameleon.name, '100×100, 1,000,000 actions', [field, million]],
  [chameleon.name, 'two such answers', [field, million, wander(picture, 1e6, 1)]],
  [chameleon.name, '100×100, 5,000,000 actions', [field, wander(picture, 5e6)]],
  [squareRemover.name, '16×16, two answers', [squareRemover.format(board), swapsFor(board), swapsFor(board, 8)]],
];

const browser = await launchChromium();
const rows = [['Replay', 'Page', 'Ready after', 'Frames a second', 'CPU a frame', 'Jump: median, 95th percentile']];
for (const [problem, about, texts] of trials)
  rows.push([`${problem}, ${about}`, ...(await measure(browser, problem, texts))]);
await browser.close();
console.log(markdownTable(rows));
