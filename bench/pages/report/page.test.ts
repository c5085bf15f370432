import { rmSync } from 'node:fs';
import { expect, it } from 'vitest';
import { knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';
import { describeInBrowser } from '../page/browser.fixture.ts';
import { column, parsed, saved } from './page.fixture.ts';
import { AWKWARD, rowsOf, sampleCsv } from './report.fixture.ts';
import { writeReport } from './report.ts';

const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

describeInBrowser('the report page', (open) => {
  async function opened(csv, choices = { better: 'higher' }, options = {}) {
    const space = workspace({ 'r.csv': csv });
    await writeReport(space.path('r.csv'), {
      ...choices,
      out: space.path('report.html'),
      figures: choices.figures && space.path('out'),
    });
    return { ...space, page: await open(space.path('report.html'), options) };
  }

  it("gives the terminal's ranking and verdict, also under the reader's filters, and keeps them over a reload", async () => {
    const { page, run } = await opened(sampleCsv());
    const expectAsTerminal = async (...flags) => {
      const print = async (command) =>
        JSON.parse((await run([command, 'r.csv', '--better', 'higher', '--format', 'json', ...flags])).stdout);
      const [{ rows }, { verdict }] = [await print('show'), await print('compare')];
      await expect
        .poll(() => column(page, 'leaderboard', 3), { timeout: 60_000 })
        .toEqual(rows.map((row) => Math.round(row.normalized).toLocaleString('en')));
      expect(await column(page, 'leaderboard', 2)).toEqual(rows.map(({ name }) => name));
      expect(await page.locator('#summary .lead').allTextContents()).toEqual(verdict);
    };
    await expectAsTerminal();
    expect(await page.locator('figure svg').count()).toBe(7);
    await page.getByLabel('Only cases with').fill('n=8..9');
    await page.getByRole('checkbox', { name: 'plain@1s' }).uncheck();
    await page.getByLabel('Relative to').selectOption('deep@1s');
    const flags = ['--where', 'n=8..9', '--where', 'strategy!=plain@1s', '--baseline', 'deep@1s'];
    await expectAsTerminal(...flags);
    await page.reload();
    await expectAsTerminal(...flags);
    expect(await page.locator('#summary').textContent()).toContain('the same gap has another size');
    await page.getByLabel('Only cases with').fill('n=8..9; size=');
    expect(await page.getByRole('alert').textContent()).toMatch(/^Not applied/);
    expect(await page.locator('#summary').textContent()).toContain('20 cases');
    await page.getByRole('checkbox', { name: 'deep@1s' }).uncheck();
    expect(await page.locator('#baseline').textContent()).not.toContain('deep@1s');
    expect(await page.locator('#baseline').inputValue()).toBe('');
  });

  it('draws the features and the pair that are chosen', async () => {
    const { page } = await opened(sampleCsv());
    await page.locator('#down').selectOption('');
    await page.locator('#heat').selectOption('winner');
    const cells = await page.locator('#heat-map [aria-label=cell] title').allTextContents();
    expect(cells.map((cell) => cell.split(': ')[1])).toEqual(
      ['wide', 'wide', 'deep', 'deep', 'deep', 'deep'].map((name) => `${name}@1s`),
    );
    await page.locator('#across').selectOption('kind');
    expect(await page.locator('#heat-map [aria-label="x-axis tick label"] text').allTextContents()).toEqual([
      'maze',
      'open',
    ]);
    await page.locator('#one').selectOption('plain@1s');
    await page.locator('#other').selectOption('wide@100ms');
    expect(await page.locator('#differences figcaption').textContent()).toMatch(/^wide@100ms is better than plain@1s/);
    expect(await page.locator('#differences svg').textContent()).toContain('wide@100ms ahead (60)');
  });

  it('sorts, filters, pages and saves the cases', async () => {
    const { page } = await opened(sampleCsv());
    const cases = page.locator('#cases');
    expect((await column(page, 'cases', 1)).slice(8, 11)).toEqual(['9', '10', '11']);
    await cases.getByRole('button', { name: 'Last' }).click();
    expect(await cases.getByRole('status').textContent()).toBe('41–60 of 60 cases');
    for (const _ of ['up', 'down']) await cases.getByRole('button', { name: 'deep@1s' }).click();
    expect((await column(page, 'cases', 1)).slice(0, 2)).toEqual(['60', '59']);
    await page.getByLabel('Find').fill('n>=13');
    await cases.getByText('of 10 cases').waitFor();
    expect(
      rowsOf(await saved(page, 'cases.csv'))
        .map((row) => row.case)
        .join(),
    ).toBe('59,53,47,41,35,29,23,17,11,5');
    await page.getByLabel('Find').fill('n=8..11; kind=maze');
    await cases.getByText('of 16 cases').waitFor();
  });

  it("gives each case's loss and time, finds a crash among repeats, and draws who fails", async () => {
    const rows = [...'abcde'].flatMap((name, rank) =>
      [1, 2, 3].flatMap((seed) =>
        [0, 1].map((repeat) => {
          const outcome = name === 'e' && seed === 2 && repeat === 1 ? 'crash,-1' : `ok,${100 - rank * seed}`;
          return `${name},${seed},${seed},${seed},${outcome},${10 * seed + rank},${repeat}`;
        }),
      ),
    );
    const { page } = await opened(['strategy,case,n,m,status,score,ms,repeat', ...rows].join('\n'));
    await page.getByLabel('Loss and time of').selectOption('e');
    await page.getByRole('button', { name: 'loss' }).click();
    expect([await column(page, 'cases', 2), await column(page, 'cases', 3)]).toEqual([
      ['12%', '8%', '4%'],
      ['34ms', '24ms', '14ms'],
    ]);
    expect(await page.locator('#instances tbody tr:first-child strong').allTextContents()).toEqual(['100', '100.0']);
    await page.getByLabel('Find').fill('Crash');
    await page.getByText('of 1 case').waitFor();
    expect(await page.locator('#cases td:last-child').textContent()).toBe('+ crash 92');
    await page.locator('#heat').selectOption('failures');
    expect(await page.locator('#heat-map title').allTextContents()).toContain('e, n 2, m 2 (1 case): 1');
    expect(await page.locator('#differences .findings').textContent()).toBe(
      'b loses most on: 3 (-30,000), 2 (-20,000), 1 (-10,000)',
    );
    await page.locator('#differences').getByRole('link', { name: '3' }).click();
    await page.locator('.opened').getByText('Case 3').waitFor();
  });

  it("keeps a sweep's names apart, the heat map whole and a table's place, on a narrow screen", async () => {
    const rows = [10, 20, 30].flatMap((width) =>
      Array.from(
        { length: 12 },
        (_, n) =>
          `"monte-carlo:reward=0.75,width=${width},noise=12.5",${n},${n},${Math.sqrt(n + 1) / 7},ok,${width + n},${n}`,
      ),
    );
    const csv = ['strategy,case,n,share,status,score,ms', ...rows];
    const { page } = await opened(
      csv.join('\n'),
      { better: 'higher', by: 'n' },
      { viewport: { width: 360, height: 700 } },
    );
    for (const card of ['leaderboard', 'heat-map', 'time']) {
      const names = await page.locator(`#${card} [aria-label="y-axis tick label"] text`).allTextContents();
      expect([...new Set(names)].map((name) => /=(\d0)$/.exec(name)?.[1])).toEqual(['30', '20', '10']);
    }
    const heatMap = await page.locator('#heat-map .scroll').evaluate((node) => ({
      hidden: node.scrollWidth - node.clientWidth,
      cells: node.querySelectorAll('[aria-label=cell] > *').length,
      isLegible: [...node.querySelectorAll('text')].every(
        (text) => Number.parseFloat(getComputedStyle(text).fontSize) >= 10,
      ),
    }));
    expect(heatMap).toEqual({ hidden: 0, cells: 36, isLegible: true });
    const exported = await parsed(page, await saved(page, 'leaderboard.svg'));
    expect(new Set(exported.texts.filter((text) => /width=\d0/.test(text))).size).toBe(3);
    await page.locator('#across').selectOption('share');
    const bins = await page.locator('#heat-map [aria-label="x-axis tick label"] text').allTextContents();
    expect(bins.slice(0, 2)).toEqual(['0.143', '0.202']);
    await page.locator('#cases th:last-child button').click();
    expect(await page.locator('#case-table').evaluate((node) => node.scrollLeft)).toBeGreaterThan(200);
  });

  it('saves the same figures as the command line, as well-formed SVG in which labels stay text', async () => {
    const { page, read } = await opened(
      sampleCsv({ plain: AWKWARD }),
      { better: 'higher', figures: 'out' },
      { colorScheme: 'dark' },
    );
    expect(await page.locator('img').count()).toBe(0);
    expect(await column(page, 'leaderboard', 2)).toContain(`${AWKWARD.replace('\u0007', '\\u0007')}@1s`);
    for (const name of ['leaderboard', 'heat-map', 'differences', 'budget', 'time', 'profile', 'ranks']) {
      // Chromium drops a page's downloads past ten a second.
      if (name === 'time') await page.waitForTimeout(1100);
      const fromPage = await parsed(page, await saved(page, `${name}.svg`));
      expect(fromPage).toMatchObject({ error: undefined, namespace: 'http://www.w3.org/2000/svg', strangers: 0 });
      expect(fromPage.texts.join()).toContain('deep');
      expect(await parsed(page, read(`out/${name}.svg`))).toEqual(fromPage);
      expect(await saved(page, `${name}.csv`)).toBe(read(`out/${name}.csv`));
    }
    expect(rowsOf(read('out/time.csv')).at(-1).strategy).toBe(`'${AWKWARD}@100ms`);
  });

  it.each([
    ['negative scores where lower is better', sampleCsv({ sign: -1 }), 7, 'deep@1s is the best'],
    ['no feature, time or rival', 'strategy,case,status,score\na,1,ok,0\na,2,ok,0\n', 1, '1 strategy · 2 cases'],
    [
      'nothing but failures',
      'strategy,case,n,status,score,ms\na,1,1,crash,-1,0\nb,1,1,timeout,-1,0\na,2,2,crash,-1,0\nb,2,2,memory,-1,0\n',
      4,
      'tied',
    ],
    ['no shared case', 'strategy,case,size,status,score\na,1,1,ok,1\nb,2,2,ok,1\n', 0, 'share no case'],
    ['no result', 'strategy,case,status,score\n', 0, 'No results.'],
  ])('copes with %s, on a narrow screen', async (_, csv, figures, words) => {
    const { page } = await opened(csv, { better: 'lower' }, { viewport: { width: 360, height: 700 } });
    expect(await page.locator('#summary').textContent()).toContain(words);
    expect(await page.locator('figure svg').count()).toBe(figures);
    expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|undefined|Infinity|⚠/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  });

  it('shows why each job failed with its log, does without the logs if they are gone, and marks a killed run', async () => {
    const { run, path, read, write } = workspace({
      'mine.ts': knightStrategy("console.log('<b>about to</b>'); throw new Error('<i>no luck</i>')"),
    });
    await run('run red-knight bfs ./mine.ts --seeds 1-2 --work 5 --budget 70s --threads 1 --out r');
    await run('report r');
    const page = await open(path('report.html'));
    expect(await page.locator('#time svg').textContent()).toContain('s of 1m10s');
    expect(await page.locator('#progress, #budget, #convergence, #ranks, #instances').count()).toBe(0);
    await page.locator('#failures summary').first().click();
    expect(oneLine(await page.locator('#failures summary').first().textContent())).toMatch(
      /^case 1, .*<i>no luck<\/i>/,
    );
    expect(await page.locator('#failures pre').textContent()).toContain('<b>about to</b>');
    await page.locator('#case-1').click();
    const commands = await page.locator('#failures code, .opened code').allTextContents();
    expect(commands).toEqual(
      expect.arrayContaining([
        'stratbench replay r ./mine.ts 1',
        'stratbench replay r bfs 2',
        expect.stringMatching(/^stratbench run red-knight .*--seeds 1/),
      ]),
    );
    rmSync(path('r/answers.jsonl.gz'));
    await run('report r');
    await page.reload();
    expect(await page.locator('#failures').textContent()).toMatch(/Failures \(2\).*case 2.*does not hold every log/s);

    rmSync(path('r/leaderboard.csv'));
    write('r/results.csv', read('r/results.csv').replace(/[^\n]*\n$/, ''));
    await writeReport(path('r'), { out: path('report.html') });
    await page.reload();
    expect(await page.locator('#progress').textContent()).toMatch(/unfinished3 of 4 jobs/);
    expect(await page.locator('.lead').first().textContent()).toMatch(/^Unfinished/);
  });

  it('loads again when it finds its file cut short', async () => {
    const { page, read, write } = await opened(sampleCsv());
    const whole = read('report.html');
    write('report.html', whole.slice(0, -50_000));
    await page.reload();
    write('report.html', whole);
    await page.locator('#summary').waitFor();
  });

  it('follows a run by itself, and keeps the reader in place', async () => {
    const held = knightStrategy(
      "while (fs.existsSync('begun') && !fs.existsSync('go')) sleep(20); fs.writeFileSync('begun', ''); console.log('line\\n'.repeat(99)); throw 1",
    );
    const { start, rows, write, path } = workspace({ 'mine.ts': held });
    start('run red-knight bfs ./mine.ts --seeds 1-6 --threads 1 --budget 10m --out r');
    await until(() => rows('r').length >= 2);
    const watch = start('report r --watch');
    await until(() => watch.output.stderr.includes('Following'));
    const page = await open(path('report.html'), { viewport: { width: 900, height: 400 } });
    await page.locator('#other').waitFor();
    expect(await page.locator('#progress').textContent()).toMatch(/playing\d of 12 jobs/);
    expect(await page.locator('.lead').first().textContent()).toMatch(/^Unfinished/);
    await page.locator('#failures summary').first().click();
    await page.locator('#failures pre').evaluate((log) => log.scrollTo(0, 200));
    await page.locator('#sort-0').click();
    await page.evaluate(() => scrollTo(0, 300));
    write('go', '');
    await page.getByText('Following the run').waitFor({ state: 'detached' });
    await page.getByText('of 6 cases').waitFor();
    expect(await column(page, 'cases', 1)).toEqual(['6', '5', '4', '3', '2', '1']);
    expect(await page.evaluate(() => document.activeElement.id)).toBe('sort-0');
    expect(await page.locator('#failures pre').evaluate((log) => log.scrollTop)).toBe(200);
    // The browser may shift the page by a line, to keep in view what was in view.
    await until(async () => Math.abs((await page.evaluate(() => scrollY)) - 300) < 100);
  });
});
