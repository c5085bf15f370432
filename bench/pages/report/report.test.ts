import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';
import { sampleOf } from './failures.ts';
import { rowsOf, sampleCsv } from './report.fixture.ts';
import { writeReport } from './report.ts';

const contentsOf = (html) => JSON.parse(/id="page-data">(.*?)<\/script>/s.exec(html)[1]);

describe('report --figures', () => {
  it("writes each figure with the terminal's numbers, and no page", async () => {
    const { run, read, path } = workspace({ 'r.csv': sampleCsv() });
    const { code, stdout } = await run(
      'report r.csv --better higher --figures out --by n --pair wide@1s --pair deep@1s',
    );
    expect(code).toBe(0);
    const names = ['leaderboard', 'heat-map', 'differences', 'budget', 'time', 'profile', 'ranks'];
    expect(stdout.trim().split('\n')).toEqual(names.flatMap((name) => [`out/${name}.svg`, `out/${name}.csv`]));
    expect(existsSync(path('report.html'))).toBe(false);

    const printed = async (args) => (await run(`${args} r.csv --better higher --format csv`)).stdout;
    expect(read('out/leaderboard.csv')).toBe(await printed('show'));
    const cells = (csv) => rowsOf(csv).map(({ n, strategy, normalized, ci_low }) => [n, strategy, normalized, ci_low]);
    expect(cells(read('out/heat-map.csv'))).toEqual(cells(await printed('show --by n')));

    const gaps = rowsOf(read('out/differences.csv')).map(({ difference }) => Number(difference));
    const pair = rowsOf(await printed('compare')).find((row) => row.strategy === 'deep@1s' && row.other === 'wide@1s');
    expect(gaps).toHaveLength(60);
    expect(gaps.reduce((sum, gap) => sum + gap) / 60).toBeCloseTo(-Number(pair.difference), 6);

    const wide = rowsOf(read('out/budget.csv')).filter(({ strategy }) => strategy === 'wide');
    expect(wide.map(({ budget }) => budget)).toEqual(['100', '1000']);
    expect(wide[1].mean_score - wide[0].mean_score).toBeCloseTo(45);
    expect(rowsOf(read('out/time.csv')).find(({ strategy }) => strategy === 'deep@100ms')).toMatchObject({
      limit_ms: '100',
      over_limit: '0',
      min_ms: '41',
      median_ms: '70.5',
      max_ms: '100',
    });
  });

  it('leaves no figure of earlier results among the new, but one that the user has renamed', async () => {
    const { path } = workspace({
      'r.csv': sampleCsv(),
      'best.csv': 'case,best\n1,2000\n',
      'one.csv': 'strategy,case,status,score\na,1,ok,1\n',
      'out/notes.txt': '',
    });
    await writeReport(path('r.csv'), { better: 'higher', bestKnown: path('best.csv'), figures: path('out') });
    renameSync(path('out/time.svg'), path('out/monday.svg'));
    await writeReport(path('one.csv'), { better: 'higher', figures: path('out') });
    expect(readdirSync(path('out')).sort()).toEqual([
      'leaderboard.csv',
      'leaderboard.svg',
      'monday.svg',
      'notes.txt',
      'time.csv',
    ]);
  });

  it.each([
    ['raw', 'Mean score', 5, 8],
    ['log', 'Geometric mean', 4, Math.log(2)],
  ])('draws what ranks under %s scoring', async (scoring, name, best, gap) => {
    const csv = 'strategy,case,n,status,score\na,1,1,ok,2\nb,1,1,ok,4\na,2,2,ok,8\nb,2,2,ok,16\n';
    const { path, read } = workspace({ 'r.csv': csv });
    await writeReport(path('r.csv'), { better: 'lower', scoring, figures: path('out') });
    for (const figure of ['leaderboard', 'heat-map']) expect(read(`out/${figure}.svg`)).toContain(`>${name}`);
    expect(read('out/leaderboard.svg')).toContain(`>${best}</text>`);
    expect(read('out/differences.svg')).not.toContain('normalized');
    expect(Number(rowsOf(read('out/differences.csv'))[0].difference)).toBeCloseTo(gap);
  });

  it("draws a paper's figures from traces and best-known values, and gives a fixed-work job its own limit", async () => {
    const { run, read } = workspace({
      'stratbench.config.ts': `import { commandProblem, defineConfig } from 'stratbench';
        const problem = commandProblem({ name: 'cost', better: 'lower', generator: 'echo {seed}', scoredBy: 'solver' });
        export default defineConfig({ problems: [{ problem }] });`,
      'solve.sh': 'echo "[TRACE] 0.01 200" >&2; echo "[TRACE] 0.04 $1" >&2; echo "Score = $2"',
      'best.csv': 'case,best\n1,100\n2,100\n3,100\n',
    });
    const programs = ['100 100', '110 110', '90 150'].flatMap((both) => [
      '--exec',
      `c${both.slice(-3)}=sh solve.sh ${both}`,
    ]);
    await run([...'run cost --seeds 1-3 --work 5 --budget 70s --threads 1 --out r'.split(' '), ...programs]);
    const of = (figure, name) => rowsOf(read(`out/${figure}.csv`)).filter(({ strategy }) => strategy === name);
    const flag = "The trace ends better than the judge's score in 3 jobs of c150";
    expect(await run('report r --best-known best.csv --target 10 --figures out')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining(flag),
    });
    expect(read('out/convergence.svg')).toContain(flag);
    expect(of('instances', 'c110')[0]).toMatchObject({ best_known: '100', best: '110', gap: '10' });
    expect(read('out/instances.tex')).toContain('\\textbf{100}');
    expect([0, -1].map((at) => Number(of('convergence', 'c110').at(at).gap))).toEqual([100, 10]);
    expect(['c110', 'c150'].map((name) => of('time-to-target', name).at(-1).share)).toEqual(['1', '0']);
    expect(of('ecdf', 'c100').at(-1)).toMatchObject({ ms: '0.04', share: '1' });
    expect(Number(of('profile', 'c150').at(-1).ratio)).toBeCloseTo(1.5);
    expect(of('ranks', 'c150')).toMatchObject([{ mean_rank: '3' }]);
    expect(of('time', 'c100')).toMatchObject([{ limit_ms: '70000' }]);
    for (const figure of ['convergence', 'time-to-target', 'ecdf']) {
      expect(read(`out/${figure}.svg`)).toMatch(/own traces<\/text>/);
      expect(read(`out/${figure}.svg`)).not.toMatch(/NaN|undefined|⚠/);
    }
  });

  it('bins a feature with many values, and pools rare words, whatever the features are called', async () => {
    const rows = Array.from({ length: 3000 }, (_, seed) => `a,${seed},${seed / 7},word${seed % 2500},ok,${seed}`);
    const { run, read } = workspace({ 'r.csv': ['strategy,case,w/h,cases,status,score', ...rows].join('\n') });
    expect((await run('report r.csv --better lower --figures out')).code).toBe(0);
    const cells = rowsOf(read('out/heat-map.csv'));
    expect(new Set(cells.map((cell) => cell['w/h'])).size).toBe(6);
    expect(new Set(cells.map((cell) => cell.case_cases)).size).toBe(12);
    expect(cells.reduce((sum, { cases }) => sum + Number(cases), 0)).toBe(3000);
  });
});

describe('report', () => {
  it('replaces its own files, and no others', async () => {
    const { run, read, path } = workspace({ 'notes.html': 'mine', 'paper/time.csv': 'mine' });
    await run('run red-knight --seeds 1-3 --threads 1 --out r');
    const files = () => ['results.csv', 'leaderboard.csv', 'manifest.json'].map((name) => read(`r/${name}`));
    const before = files();
    for (const flags of [
      '--out r/results.csv',
      '--out r/manifest.json',
      '--out notes.html',
      '--figures r',
      '--figures paper',
    ]) {
      const { code, stderr } = await run(`report r ${flags}`);
      expect([flags, code]).toEqual([flags, 2]);
      expect(stderr).toMatch(/choose another --(out|figures)/);
    }
    expect(files()).toEqual(before);
    expect([read('notes.html'), read('paper/time.csv')]).toEqual(['mine', 'mine']);
    expect(readdirSync(path('paper'))).toEqual(['time.csv']);
    for (const _ of ['first', 'again'])
      expect((await run('report r --out r/report.html --figures r/figures')).code).toBe(0);
  });

  it.each([
    [{ by: 'size' }, /unknown feature "size".*kind/s],
    [{ by: 'n,n' }, /--by takes one or two different features, got n, n/],
    [{ pair: ['wide', 'deep'] }, /"wide" fits several strategies/],
    [{ pair: ['wide@1s'] }, /--pair takes two different strategies, got wide@1s/],
    [{ baseline: 'nobody' }, /unknown strategy "nobody"/],
  ])('refuses %o before it writes', async (options, message) => {
    const { path } = workspace({ 'r.csv': sampleCsv() });
    const writing = writeReport(path('r.csv'), { better: 'higher', out: path('report.html'), ...options });
    await expect(writing).rejects.toThrow(message);
    expect(existsSync(path('report.html'))).toBe(false);
  });

  it('reports on a run that has no result yet', async () => {
    const { run, read, path } = workspace();
    await run('run red-knight --seeds 1 --threads 1 --out r');
    rmSync(path('r/results.csv'));
    expect(await run('report r --baseline bfs --out report.html --figures out')).toMatchObject({
      code: 0,
      stdout: 'report.html\n',
    });
    expect(contentsOf(read('report.html'))).toMatchObject({ title: 'red-knight', set: { strategies: [] } });
  });

  it('keeps a log of every kind of failure, however common another kind is', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 1, max: 500 }), { maxLength: 8 }), (counts) => {
        const failures = counts.flatMap((count, kind) => Array(count).fill(kind));
        const sample = sampleOf(failures, String);
        expect(sample).toHaveLength(Math.min(200, failures.length));
        expect(new Set(sample).size).toBe(counts.length);
      }),
      { seed: 1, numRuns: 30 },
    );
  });
});

describe('report --watch', () => {
  const gated = knightStrategy(
    "sleep(200); fs.appendFileSync('begun', '.'); while (fs.statSync('begun').size > fs.statSync('gate').size) sleep(20)",
  );

  async function watched() {
    const space = workspace({ 'mine.ts': gated, gate: '.' });
    const batch = space.start('run red-knight ./mine.ts --seeds 1-4 --threads 1 --budget 10m --out r');
    await until(() => space.rows('r').length === 1);
    const watch = space.start('report r --watch');
    await until(() => watch.output.stderr.includes('Following'));
    return { ...space, batch, watch, page: () => contentsOf(space.read('report.html')) };
  }

  it('follows a run, and ends when it does', async () => {
    const { write, watch, page } = await watched();
    expect(page()).toMatchObject({ isLive: true, set: { cases: { name: ['1'] } } });
    write('gate', '...');
    await until(() => page().set.jobs.case.length === 3);
    expect(page().isLive).toBe(true);
    write('gate', '....');
    expect(await watch.ended).toMatchObject({ code: 0, stdout: 'report.html\n' });
    expect(page().isLive).toBeUndefined();
    expect(page().set.jobs.case).toHaveLength(4);
  });

  it('waits for a run that is about to start, and does not take the one before', async () => {
    const { run, start, read, path } = workspace();
    await run('run red-knight bfs --seeds 1 --threads 1 --out before');
    const watch = start('report --watch');
    await until(() => watch.output.stderr.includes('Waiting'));
    cpSync(path('before'), path('copy'), { recursive: true });
    mkdirSync(path('runs'));
    renameSync(path('copy'), path('runs/copy'));
    await watch.ended;
    expect(contentsOf(read('report.html')).runs).toMatchObject([{ folder: 'runs/copy' }]);
  });

  it.each([
    ['the run is killed', ({ batch }) => batch.child.kill('SIGKILL')],
    ['it is interrupted', ({ watch }) => watch.child.kill('SIGINT')],
  ])('leaves a page that no longer reloads when %s', async (_, stop) => {
    const space = await watched();
    stop(space);
    expect((await space.watch.ended).code).toBe(0);
    expect(space.page().isLive).toBeUndefined();
  });
});
