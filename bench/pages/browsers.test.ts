// The main ways through each page, in Chromium and in stock Firefox. Only Puppeteer drives both.
import { pathToFileURL } from 'node:url';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';
import { describeWith } from './page/browser.fixture.ts';
import { replay } from './replay/record.ts';
import { sampleCsv } from './report/report.fixture.ts';
import { writeReport } from './report/report.ts';
import { contest, RUN } from './ui/project.fixture.ts';

const LAUNCHES = { Chromium: { args: ['--no-sandbox'] }, Firefox: { browser: 'firefox' } };

for (const [name, launch] of Object.entries(LAUNCHES)) {
  describeWith(name, `the pages in ${name}`, (executablePath) => {
    let browser: Browser;
    let page: Page;
    const errors = [];
    beforeAll(async () => {
      browser = await puppeteer.launch({ executablePath, timeout: 120_000, ...launch });
      [page] = await browser.pages();
      page.setDefaultTimeout(120_000);
      // Firefox also reports what the pages' policy refuses: a library's guarded probe for eval, and a frame's requests.
      page.on('pageerror', ({ message }) => message.startsWith('Content-Security-Policy') || errors.push(message));
    });
    afterAll(() => browser?.close());

    const texts = (selector) => page.$$eval(selector, (nodes) => nodes.map((node) => node.textContent));
    /** Waits through any change of page. */
    const shows = (selector, pattern) =>
      expect.poll(async () => (await texts(selector)).join('|'), { timeout: 90_000 }).toMatch(pattern);
    const back = () => page.evaluate(() => void setTimeout(() => history.back()));

    it('a report draws, filters, sorts, and follows a bookmark and Back', async () => {
      const { path } = workspace({ 'r.csv': sampleCsv() });
      await writeReport(path('r.csv'), { better: 'higher', out: path('report.html') });
      await page.goto(pathToFileURL(path('report.html')).href);
      await shows('#summary', /deep@1s is the best.*60 cases/);
      expect(await texts('figure')).toHaveLength(7);
      await page.type('#where', 'n=8..9; kind=maze');
      await shows('#summary', /wide@1s.* 8 cases/);
      await page.click('#sort-0');
      await shows('#cases tbody td:first-child', /^60\|55\|/);
      await page.evaluate(() => {
        location.hash = 'where=n>12';
      });
      await shows('#summary', / 10 cases/);
      await back();
      await shows('#summary', / 8 cases/);
      expect(await page.$eval('#where', (box) => box.value)).toBe('n=8..9; kind=maze');
      expect(errors).toEqual([]);
    });

    it('a replay paints, steps, plays, and keeps its move in the address', async () => {
      const { path } = workspace({ case: '7 6 6 0 1', answer: '4 UL UL UL L' });
      await replay({
        problem: 'red-knight',
        caseFile: path('case'),
        answerFiles: [path('answer')],
        out: path('page.html'),
      });
      await page.goto(`${pathToFileURL(path('page.html')).href}#1`);
      await page.keyboard.press('ArrowRight');
      await shows('.caption', /^UL to row 2, column 4/);
      expect(await page.evaluate(() => location.hash)).toBe('#2');
      await page.click('[aria-label=Start]');
      await page.keyboard.press(' ');
      await shows('.caption', /^L to row 0, column 1/);
      const middle = (canvas) =>
        canvas.getContext('2d').getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
      expect(await page.$eval('figure canvas', middle)).toBe(255);
      expect(errors).toEqual([]);
    });

    it('ui leads from a version to its worst case beside the best ever, and follows a run', async () => {
      const { serve, start, write } = await contest();
      await page.goto((await serve()).address);
      await shows('#versions tbody tr', /^v2.*<i>second<\/i>.*\|v1.*first/);
      await shows('#progress a', /^v1: .*\|v2: [^|]*$/);
      await page.click('#versions tbody td:nth-child(4) a');
      await shows('#diff .removed', /echo 10/);
      await shows('#summary', /main@v2/);
      await back();
      await page.locator('#versions tbody a').click();
      await shows('#cases tbody td:nth-child(-n+2)', /^5\|crash\|3\|50%\|/);
      await shows('#heat-map title', /main@v2, n 3 \(1 case\): 50/);

      await page.click('#cases tbody tr:nth-child(2) a');
      await shows('h2', /^main@v2\|main@v1, the best ever$/);
      await shows('.log', /<b>thinking<\/b>.*stratbench run times .*--seeds 3/s);
      const heard = () =>
        new Promise((done) => addEventListener('message', ({ data }) => data.startsWith('15') && done(data)));
      expect(await page.evaluate(heard)).toBe('15 null refused,refused');
      await back();
      await shows('.part', /^v2/);

      await page.evaluate(() => Object.assign(window, { isSamePage: true }).isSamePage);
      const gate = workspace({ go1: '', go2: '' });
      write('main.sh', `read n; until [ -e ${gate.path('go')}$n ]; do sleep 0.1; done; echo 30`);
      const batch = start(`${RUN} --out runs/three`);
      await shows('#playing', /runs\/three.*2 of 8 jobs/);
      await page.click('#playing a');
      await shows('#summary', /2 cases/);
      for (const n of [5, 4, 3]) gate.write(`go${n}`, '');
      await shows('#playing', /5 of 8 jobs/);
      // The counts follow at once, and the view when its results have doubled.
      await shows('#summary', /[3-5] cases/);
      batch.child.kill('SIGKILL');
      await shows('main .stopped', /unfinished5 of 8 jobs/);
      gate.write('go6', '');
      expect(await page.evaluate(() => window.isSamePage)).toBe(true);
      expect(errors).toEqual([]);
    });
  });
}
