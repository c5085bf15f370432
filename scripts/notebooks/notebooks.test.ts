import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { workspace } from '../../bench/cli/cli.fixture.ts';
import { describeInBrowser } from '../../bench/pages/page/browser.fixture.ts';
import { AWKWARD, DARTS, sampleCsv, TUNE_DARTS } from '../../bench/pages/report/report.fixture.ts';
import { packageFile } from '../../strategies/package-file.ts';

const NOTEBOOKS = ['who-wins-where', 'more-time', 'tuning-study'];
const NOTHING_SUITS = /^None of these runs/;

const WORSE_WITH_TIME = [
  'strategy,case,status,score,budget',
  ...[1, 2, 3].flatMap((seed) => [`a,${seed},ok,100,100`, `a,${seed},ok,${80 + seed},200`]),
].join('\n');

/** Runs the script as npm does for a user who stands in `folder`. */
function notebooks(folder, ...args) {
  const options = { cwd: packageFile(), env: { ...process.env, INIT_CWD: folder } };
  return promisify(execFile)(process.execPath, ['--import', 'tsx', 'scripts/notebooks/serve.ts', ...args], options);
}

/** Waits until the last cell has run, or the notebook has said that no run suits it. Returns its findings. */
async function findingsOf(page) {
  const lastCell = page.locator('.observablehq--cell').last().locator('> *');
  await lastCell
    .or(page.getByText(NOTHING_SUITS).and(page.locator('.finding')))
    .first()
    .waitFor();
  expect(await page.locator('.observablehq--error').allTextContents()).toEqual([]);
  const findings = await page.locator('.finding').allTextContents();
  expect(findings.join()).not.toMatch(/NaN|undefined/);
  return findings;
}

describeInBrowser('the notebooks', (open) => {
  it("run on a user's own runs, and find what is there", async () => {
    const { run, folder, path } = workspace({
      ...DARTS,
      'runs/old/results.csv': sampleCsv({ plain: AWKWARD }),
      'runs/worse/results.csv': WORSE_WITH_TIME,
    });
    expect(
      (await run('run darts ./aim.ts ./aim.ts:lean=0 --budget 1m,2m --seeds 1-12 --threads 1 --out runs/a')).code,
    ).toBe(0);
    expect((await run(`${TUNE_DARTS} --out runs/b`)).code).toBe(0);
    await notebooks(folder, 'runs', '--out', 'pages', '--better', 'higher').catch((error) => expect.fail(error.stderr));
    const [wins, time, study] = await Promise.all(NOTEBOOKS.map((name) => open(path('pages', `${name}.html`))));

    const choose = async (page, label, awaited) => {
      await page.locator('#cell-3 select').selectOption({ label });
      await page.getByText(awaited).and(page.locator('.finding')).waitFor();
      await findingsOf(page);
    };
    await choose(wins, 'old', 'wide@1s is clearly best where n is 8–9.');
    expect(await wins.getByRole('checkbox', { name: '<img src=x' }).count()).toBe(2);
    expect(await wins.locator('img').count()).toBe(0);
    await choose(time, 'old', /^deep, 100ms to 1s: each doubling still gains \+1\.06%/);
    const found = await findingsOf(study);
    expect(found[0]).toMatch(/^The tuned parameters beat the defaults/);
    expect(found.join()).not.toMatch(/No gain has been validated|after 0 of/);
    await choose(time, 'worse', /more makes it worse, by -/);
  });

  it('run on the reference results, whichever is chosen', async () => {
    const { folder, path } = workspace();
    const { stdout } = await notebooks(folder, '--out', 'pages');
    expect(stdout.trim().split('\n')).toHaveLength(NOTEBOOKS.length);
    for (const name of NOTEBOOKS) {
      const page = await open(path('pages', `${name}.html`));
      expect(await findingsOf(page)).not.toEqual([]);
      const menu = page.locator('#cell-3 select');
      const count = await menu.locator('option').count();
      const sections = await page
        .locator('.observablehq--cell:has(.finding)')
        .evaluateAll((cells) => cells.map(({ id }) => id));
      // Back to the first too: a cell that is stuck on one entry shows only on the next.
      for (let turn = 1; count > 1 && turn <= count; turn++) {
        await page.evaluate(() => {
          for (const finding of document.querySelectorAll('.finding')) finding.remove();
        });
        await menu.selectOption({ index: turn % count });
        for (const id of sections) await page.locator(`#${id} .finding`).first().waitFor();
        await findingsOf(page);
      }
      await page.close();
    }
  });
});
