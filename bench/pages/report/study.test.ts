import { expect, it } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';
import { describeInBrowser } from '../page/browser.fixture.ts';
import { GREEN } from './figures/figure.ts';
import { column, parsed, saved } from './page.fixture.ts';
import { DARTS, rowsOf, TUNE_DARTS } from './report.fixture.ts';
import { writeReport } from './report.ts';

describeInBrowser("a study's report", (open) => {
  it("shows a study's result, setting, progress, effects, ablation and failures, and only a gain in green", async () => {
    const { run, read, write, path } = workspace(DARTS);
    expect((await run(`${TUNE_DARTS} --out s`)).code).toBe(0);
    expect(await run('report s --out report.html --figures out --where wind=1')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('only batches take --where'),
    });
    const { classes, failures } = JSON.parse(read('s/study.json'));
    const [{ statement, verdict, trials, effects }] = classes;
    const page = await open(path('report.html'));
    expect(await page.locator('.lead').textContent()).toBe(statement);
    expect(await column(page, 'study-0-effects-0', 1)).toEqual(effects.map(({ axis }) => axis.name));
    await page.locator('#study-0-failures summary').first().waitFor();
    const failed = await page.locator('#study-0-failures').textContent();
    expect(failed).toContain('too far');
    expect([...failed.matchAll(/ on (\d+) job/g)].reduce((sum, [, count]) => sum + Number(count), 0)).toBe(failures);
    expect(await page.locator('h2').first().textContent()).toBe('Study s');
    const { params } = JSON.parse(read('s/best.json'));
    expect(await page.locator('#study-0 code').allTextContents()).toEqual([
      ['lean', 'force', 'hand', 'blink'].map((name) => `${name}=${params[name]}`).join(' '),
      'stratbench run darts s/best.json',
    ]);
    expect(await page.locator('main').innerHTML()).not.toMatch(/NaN|undefined|Infinity|⚠/);
    expect(Number(rowsOf(read('out/study-validation.csv'))[0].gain)).toBe(verdict.gain.mean);
    expect(rowsOf(read('out/study-progress.csv')).filter(({ series }) => series === 'trial')).toHaveLength(
      trials.length,
    );
    for (const name of ['study-validation', 'study-progress', 'study-effects']) {
      const fromPage = await parsed(page, await saved(page, `${name}.svg`));
      expect(fromPage.texts.join()).toContain('%');
      expect(await parsed(page, read(`out/${name}.svg`))).toEqual(fromPage);
    }

    const green = () => page.locator(`svg [fill="${GREEN}"]`).count();
    expect(await green()).toBeGreaterThan(0);
    const summary = JSON.parse(read('s/study.json'));
    const gain = (mean) => ({ mean, low: mean - 5000, high: mean + 5000 });
    const steps = [
      { changes: { lean: 1 }, step: gain(30_000), total: gain(30_000), isClear: true },
      { changes: { hand: 'right' }, step: gain(-110_000), total: gain(-80_000), isClear: true },
    ];
    const values = ['simulated-annealing-linear', 'simulated-annealing-geometric', 'late-acceptance'];
    const curve = values.map((value) => ({ value, gain: 0, deviation: 1 }));
    Object.assign(summary.classes[0], {
      verdict: { ...verdict, outcome: 'worse', gain: gain(-80_000) },
      ablation: { cases: 9, steps },
      effects: [...effects, { ...effects[0], axis: { name: 'acceptance', kind: 'choice', values }, curve }],
    });
    write('s/study.json', JSON.stringify(summary));
    await writeReport(path('s'), { out: path('report.html'), figures: path('out') });
    await page.reload();
    expect(await page.locator('#study-0-ablation-0 svg').textContent()).toMatch(/lean=1hand=right.*\+3%-11%/);
    expect(rowsOf(read('out/study-ablation.csv')).map(({ total }) => total)).toEqual(['30000', '-80000']);
    expect(await page.locator('#study-0-effects-0 svg').textContent()).toContain(values.join(''));
    expect(await green()).toBe(0);
  });
});
