import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until, workspace } from '../cli/cli.fixture.ts';

/** The best guess is 0.8 for small cases and 0.2 for big ones; the answer's length adds a little noise. */
const CONFIG = `
  import { defineConfig, defineProblem } from 'stratbench';
  export const guess = defineProblem({
    name: 'guess', about: 'Guess a number', better: 'higher', budgetMs: 20000, memoryMb: 512,
    options: { size: { kind: 'integer', min: 1, max: 2, about: 'Small or big' } },
    generate: (seed, { ranges }) => ({ seed, size: ranges.size?.[0] ?? 1 + (seed % 2) }),
    parse(text) { const [seed, size] = text.trim().split(' ').map(Number); return { seed, size }; },
    format: ({ seed, size }) => seed + ' ' + size + '\\n',
    features: ({ size }) => ({ size }),
    formatAnswer: String,
    judge: ({ seed, size }, answer) => ({
      valid: true,
      score: (100 + (seed % 97)) * (2 - (Number(answer) - (size === 1 ? 0.8 : 0.2)) ** 2 + 0.003 * Math.sin(seed * answer.length)),
    }),
  });
  export default defineConfig({ problems: [{ problem: guess }] });`;

const strategy = (body = '', more = '') => `
  import { existsSync } from 'node:fs';
  import { defineStrategy, integer, real } from 'stratbench';
  import { guess } from './stratbench.config.ts';
  const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
  export default defineStrategy(guess, { name: 'mine', ${more}
    params: { x: real(0, 1, { default: 0.5 }), idle: integer(1, 9, { default: 3 }) },
    solve(puzzle, { params, deadline }) { ${body}; return params.x; } });`;

const project = (body, more) => workspace({ 'stratbench.config.ts': CONFIG, 'mine.ts': strategy(body, more) });
const json = (space, name) => JSON.parse(space.read(name));
const TUNE = 'tune guess ./mine.ts --threads 1';

test("tunes a user's file, says what mattered, and leaves a strategy that run and solve take", async () => {
  const space = project();
  const { code, stdout } = await space.run('tune guess ./mine.ts --size 1 --jobs 150 --threads 2 --out study');
  expect(code).toBe(0);
  expect(stdout).toContain('The tuned parameters beat the defaults');
  expect(stdout).toMatch(/mattered, the most first: x\b/);
  const { params, validation } = json(space, 'study/best.json');
  expect(Math.abs(params.x - 0.8)).toBeLessThan(0.08);
  expect(validation[0].gain.low).toBeGreaterThan(0);

  const [results, trials] = [space.rows('study'), space.rows('study/trials.csv')];
  expect(results.length).toBeLessThanOrEqual(150);
  expect(results.every((row) => Number(row.case) >= 1_000_000 && row.size === '1')).toBe(true);
  for (const trial of trials)
    expect(results.filter((row) => row.strategy === trial.strategy)).toHaveLength(Number(trial.jobs));
  expect(trials.filter(({ chosen }) => chosen === 'true').map(({ x }) => Number(x))).toEqual([params.x]);

  expect((await space.run('solve guess --strategy study/best.json', { input: '5 1\n' })).stdout.trim()).toBe(
    String(params.x),
  );
  await space.run('run guess ./mine.ts study/best.json --size 1 --threads 1 --out check');
  expect(space.rows('check/leaderboard.csv')[0].strategy).toBe('study/best.json');
  expect((await space.run('resume study')).stdout).toBe(stdout);
});

test('a killed and resumed study equals an uninterrupted one, and can be shown meanwhile', async () => {
  const space = project('sleep(10)');
  const flags = '--work 5 --jobs 120 --seeds 1-12 --size 1';
  await space.run(`${TUNE} ${flags} --out whole`);
  for (const [args, rows] of [
    [`${TUNE} ${flags} --out cut`, 13],
    ['resume cut', 50],
  ]) {
    const { child, ended } = space.start(args);
    await until(() => space.rows('cut').length >= rows);
    child.kill('SIGKILL');
    await ended;
  }
  expect(existsSync(space.path('cut/best.json'))).toBe(false);
  expect((await space.run('show cut')).stdout).toContain('unfinished');
  for (const name of ['cut/results.csv', 'cut/rounds.jsonl']) space.write(name, `${space.read(name)}{"torn`);
  expect(await space.run('resume cut')).toMatchObject({ code: 0 });

  const jobs = (run) => space.rows(run).map((row) => [row.strategy, row.case, row.repeat, row.score]);
  expect(jobs('cut')).toEqual(jobs('whole'));
  for (const name of ['best.json', 'trials.csv']) expect(space.read(`cut/${name}`)).toBe(space.read(`whole/${name}`));
});

test('tunes a program through its environment, and prints the winner as assignments', async () => {
  const space = project();
  space.write('guess.sh', 'if [ "$MODE" = "a b" ] && [ "$KEEP" = 7 ]; then echo "$X"; else echo 0; fi\n');
  const params = ['X=0.0..1.0', 'MODE=a b,off@a b', 'KEEP=7'].flatMap((text) => ['--param', text]);
  const { stdout } = await space.run([
    ...'tune guess --size 1 --jobs 100 --out study'.split(' '),
    '--exec',
    'sh=sh guess.sh',
    ...params,
  ]);
  const best = json(space, 'study/best.json');
  expect(best).toMatchObject({ command: 'sh guess.sh', params: { MODE: 'a b', KEEP: 7 } });
  expect(Math.abs(best.params.X - 0.8)).toBeLessThan(0.15);
  expect(stdout).toContain(`\nKEEP=7 X=${best.params.X} MODE='a b'\n`);
  await space.run('run guess study/best.json --size 1 --seeds 3 --out check');
  expect(Number(space.rows('check')[0].score)).toBeGreaterThan(200);
});

test('keeps the defaults if nothing beats them, and leaves typed parameters alone', async () => {
  const space = project();
  const { stdout } = await space.run(
    'tune guess ./mine.ts:idle=4 --param x=0.0..0.4 --size 1 --jobs 30 --threads 1 --out study',
  );
  expect(stdout).toContain('Nothing beat the defaults');
  expect(json(space, 'study/best.json').params).toEqual({ x: 0.5, idle: 4 });
  expect(
    space
      .rows('study/trials.csv')
      .slice(1)
      .every(({ x, strategy }) => Number(x) <= 0.4 && strategy.includes('idle=4')),
  ).toBe(true);
});

test('finds a preset for each class of a folder of cases', async () => {
  const space = project();
  for (let seed = 0; seed < 30; seed++) space.write(`cases/${seed}.txt`, `${seed} ${seed < 15 ? 1 : 2}\n`);
  const { stdout } = await space.run(`${TUNE} --cases cases --by size --work 1 --jobs 200 --out study`);
  expect(stdout).toContain('Cases with size=2');
  for (const [size, best] of [
    [1, 0.8],
    [2, 0.2],
  ]) {
    const answer = await space.run('solve guess --strategy study/best.json', { input: `5 ${size}\n` });
    expect(Math.abs(Number(answer.stdout) - best)).toBeLessThan(0.1);
  }
});

test('screens at a short allowance, and decides at the full one', async () => {
  const space = project();
  await space.run(`${TUNE} --work 100 --screen 20 --jobs 60 --out study`);
  const works = space.rows('study').map(({ work }) => work);
  expect(works.filter((work, at) => work !== works[at - 1])).toEqual(['20', '100']);
});

test('stops early, with the cause, if every job fails', async () => {
  const space = project('throw new Error("no licence")');
  const { code, stderr } = await space.run(`${TUNE} --for 1h --out study`);
  expect(code).toBe(1);
  expect(stderr).toMatch(/all of its \d+ jobs failed.*no licence/);
  expect(space.rows('study').length).toBeLessThan(50);
  expect(existsSync(space.path('study/best.json'))).toBe(false);
});

test('counts its time across sittings, and drops the jobs that would outlast it', async () => {
  const space = project('if (existsSync(process.env.HANG)) sleep(1e9); sleep(20)');
  const env = { HANG: space.path('study/hang') };
  const { child, ended } = space.start(`${TUNE} --for 1h --budget 1h --out study`, { env });
  await until(() => space.rows('study').length >= 10);
  child.kill('SIGINT');
  expect((await ended).code).toBe(1);
  const summary = json(space, 'study/study.json');
  expect(summary.elapsedMs).toBeGreaterThan(200);
  space.write('study/study.json', JSON.stringify({ ...summary, elapsedMs: 3_596_000 }));
  space.write('study/hang', '');
  const { code, stdout } = await space.run('resume study', { env });
  expect(code).toBe(0);
  expect(stdout).toContain('The defaults are kept');
});

test.each([
  ['tune red-knight bfs --jobs 50', /bfs has no parameters to tune/],
  ['tune guess --exec a=true --jobs 50', /declare them, as in --param/],
  ['tune guess ./mine.ts:x=1,idle=2 --jobs 50', /no parameters left/],
  ['tune guess --jobs 50', /name the strategy/],
  [TUNE, /--for 8h, or --jobs/],
  [`${TUNE} --jobs 5`, /from 20 to/],
  [`${TUNE} --for 1m`, /--for must be at least 7m42s/],
  [`${TUNE} --jobs 50 --seeds 1-3`, /needs 8 cases or more/],
  [`${TUNE} --jobs 50 --seeds 1-20 --test-seeds 20-40`, /seed 20 is a training case too/],
  [`${TUNE} --jobs 50 --forbid x<0.6`, /the defaults are forbidden by x<0.6/],
  [`${TUNE} --jobs 50 --by colour`, /unknown feature "colour"/],
])('refuses %s, and leaves nothing behind', async (args, message) => {
  const space = project('', 'anytime: true,');
  const { code, stderr } = await space.run(args);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  expect(existsSync(space.path('runs'))).toBe(false);
});

test('passes only active switches, validates on the named cases, and goes on when given more', async () => {
  const space = project();
  space.write(
    'guess.sh',
    'case "$*" in "--mode cold") echo 0.1 ;; "--mode hot --x "*) echo "$4" ;; *) exit 3 ;; esac\n',
  );
  for (let seed = 0; seed < 20; seed++) space.write(`${seed < 10 ? 'train' : 'test'}/${seed % 10}.txt`, `${seed} 1\n`);
  const { stdout } = await space.run([
    ...'tune guess --cases train --test-cases test --jobs 60 --threads 1 --out study --start mode=hot,x=0.75'.split(
      ' ',
    ),
    ...['--exec', 'sh=sh guess.sh {param:mode:--% } {param:x:--% }', '--forbid', 'x > 0.9'],
    ...['--param', 'x=0.0..1.0 if mode == "hot"', '--param', 'mode=cold,hot@cold'],
  ]);
  const { params, validation } = json(space, 'study/best.json');
  expect(stdout).toContain(`As switches: --mode hot --x ${params.x}\n`);
  expect(space.rows('study').filter((row) => row.case.startsWith('test/'))).toHaveLength(2 * validation[0].cases);

  const before = space.rows('study').length;
  expect((await space.run('resume study --jobs 40')).stdout).toContain('The tuned parameters beat the defaults');
  expect(space.rows('study').length - before).toSatisfy((more) => more > 30 && more <= 40);
  expect(space.rows('study').every(({ status }) => status === 'ok')).toBe(true);
  expect(space.rows('study/trials.csv').every(({ x }) => Number(x) <= 0.9)).toBe(true);
});

test('tunes for run time, and cuts a hopeless job short', async () => {
  const space = workspace({
    'stratbench.config.ts': `import { commandProblem, defineConfig } from 'stratbench';
      const settings = { better: 'lower', generator: 'echo {seed}', scoredBy: 'cpuTime', acceptExit: [10], budgetMs: 5000 };
      export default defineConfig({ problems: [{ problem: commandProblem({ name: 'exact', ...settings }), scoring: 'raw' }] });`,
    'solve.sh': 'while [ "$WAY" = spin ]; do :; done; exit 10\n',
  });
  const flags = ['--exec', 's=sh solve.sh', '--param', 'WAY=quick,spin,other@quick'];
  await space.run([...'tune exact --jobs 24 --threads 1 --out study'.split(' '), ...flags]);
  const spun = space.rows('study').filter(({ strategy }) => strategy === 's:WAY=spin');
  expect(spun.length).toBeGreaterThan(0);
  expect(spun.every(({ status, score }) => status === 'ok' && Number(score) < 1)).toBe(true);
  expect(json(space, 'study/best.json').params.WAY).not.toBe('spin');
});
