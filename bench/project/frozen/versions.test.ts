// Every result belongs to the code that made it: the command line on small real projects.
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../cli/cli.fixture.ts';
import { csvRecords } from '../../store/read-csv.ts';
import { config, cutToOneRow, project } from './project.fixture.ts';

test('an edit behind a wrapper and a cd is a new version, and the old one plays new seeds', async () => {
  const { play, write, path, run } = project("programs: { main: 'cd sub && sh run.sh' }", {
    'sub/run.sh': 'cat "$(echo help)er.txt"',
    'sub/helper.txt': '10',
  });
  const first = await play();
  write('NOTES.md', 'try annealing');
  write('notes.txt', 'and a beam');
  write('sub/__pycache__/helper.pyc', 'cache');
  write('.git/HEAD', 'ref');
  write('vis.html', '<p>');
  expect((await play()).version).toBe(first.version);

  write('sub/helper.txt', '20');
  const second = await play('main --against previous --seeds 1-3');
  expect(second.version).not.toBe(first.version);
  expect([second.scores, second.old, second.reused]).toEqual([
    [20, 20, 20],
    { version: first.version, scores: [10, 10, 10] },
    2,
  ]);
  const shown = csvRecords((await run('show runs/1 runs/3 --format csv')).stdout);
  expect(shown.map((row) => +row.mean_score)).toEqual([20, 10]);
  // What has not changed is stored once.
  const packs = (run) =>
    readdirSync(path(run, 'code/packs')).map((name) => statSync(path(run, 'code/packs', name)).ino);
  expect(packs('runs/2').sort()).toEqual(packs('runs/1').sort());
});

test("an edit to the judge's helper or to the generator leaves nothing to reuse", async () => {
  const entry = "programs: { main: 'sh main.sh' }";
  const { play, write, run } = project(entry, {
    'main.sh': 'echo 10',
    'judge.sh': 'echo "Score = $(($(cat $1) * $(cat "$(echo fac)tor")))"',
    factor: '1',
  });
  const first = await play();
  write('factor', '3');
  write('main.sh', 'echo 20');
  expect(await play('main --against previous')).toMatchObject({
    scores: [60, 60],
    old: { scores: [30, 30] },
    reused: 0,
  });

  write('gen.sh', 'echo "other $1"');
  expect((await play(`main --against ${first.version}`)).reused).toBe(0);
  expect((await run(`log ${first.out} main 2 --print case`)).stdout).toBe('2\n');
});

test('a rebuild of unchanged source is no new version, but one that follows an outside change is', async () => {
  const { play, space } = project("build: 'sh make.sh', programs: { main: 'sh main.sh' }", {
    'make.sh': 'echo "echo $(cat OUTSIDE/value)" > main.sh; date +%s%N > stamp',
  });
  space.write('value', '10');
  const first = await play();
  expect((await play()).version).toBe(first.version);
  space.write('value', '20');
  expect(await play('main --against previous')).toMatchObject({
    scores: [20, 20],
    old: { version: first.version, scores: [10, 10] },
  });
});

test('editing and rebuilding disturb no run', async () => {
  const { play, start, write, rows, space } = project(
    "build: 'rm -f main; cp main.sh main; chmod +x main', programs: { main: './main' }",
    {
      'main.sh': '#!/bin/sh\nread s; while [ $s -gt 1 ] && [ ! -e OUTSIDE/go ]; do sleep 0.02; done; echo 10',
    },
  );
  const long = start('run echo --seeds 1-4 --threads 1 --out ../long');
  await until(() => rows('../long').length === 1);
  write('main.sh', '#!/bin/sh\necho 20');
  write('judge.sh', 'echo "Score = 1$(cat $1)"');
  expect((await play()).scores).toEqual([120, 120]);
  space.write('go', '');
  expect((await long.ended).code).toBe(0);
  expect(rows('../long').map(({ score }) => +score)).toEqual([10, 10, 10, 10]);
});

test('two builds never run at once', async () => {
  const { play, space } = project(
    "build: 'mkdir OUTSIDE/busy && sleep 0.5 && echo \"echo 5\" > main.sh && rmdir OUTSIDE/busy', programs: { main: 'sh main.sh' }",
  );
  const both = await Promise.all([play(), play()]);
  expect([both.map(({ scores }) => scores), existsSync(space.path('busy'))]).toEqual([
    [
      [5, 5],
      [5, 5],
    ],
    false,
  ]);
});

test('an exported variable is part of the version, without its value, and no other reaches a job', async () => {
  const { play, write, path, run } = project("programs: { main: 'sh main.sh' }", {
    'main.sh': 'echo $((10 + WIDTH + $(printenv "$(echo HID)DEN" || echo 0)))',
  });
  const env = { WIDTH: '500123', HIDDEN: '7' };
  const clean = await play();
  expect((await play('', { env: { HIDDEN: '7' } })).version).toBe(clean.version);
  const wide = await play(`main --against ${clean.version} --seeds 3-4`, { env });
  expect([wide.scores, wide.old.scores]).toEqual([
    [500133, 500133],
    [10, 10],
  ]);
  expect(wide.version).not.toBe(clean.version);
  const stored = [`${wide.out}/manifest.json`, '.stratbench/facts.json'].map((file) =>
    readFileSync(path(file), 'utf8'),
  );
  expect([stored[0].includes('WIDTH'), stored.join().includes('500123')]).toEqual([true, false]);

  write(`${wide.out}/results.csv`, cutToOneRow(path(wide.out, 'results.csv')));
  expect((await run(`resume ${wide.out}`)).stderr).toContain('it inherited WIDTH, now unset');
  expect((await run(`resume ${wide.out}`, { env })).code).toBe(0);
});

test('rows that passed the memory limit are played again once it is raised', async () => {
  const programs = "programs: { main: 'sh main.sh' }";
  const main = 'x=$(head -c 40000000 /dev/zero | tr "\\0" x); sleep 0.2; echo 10';
  const { play, write } = project(programs, { 'main.sh': main }, 'memoryMb: 20');
  expect((await play('--seeds 1')).scores).toEqual(['memory']);
  write('stratbench.config.ts', config(programs, 'memoryMb: 1000'));
  write('main.sh', 'echo 20');
  expect(await play('main --against previous --seeds 1')).toMatchObject({ old: { scores: [10] }, reused: 0 });
});

test('a change to what is used in place stops the run before any result of it is recorded', async () => {
  const { start, write, rows, space, run } = project("programs: { main: 'sh main.sh' }", {
    'main.sh': 'read s; while [ $s -gt 1 ] && [ ! -e OUTSIDE/go ]; do sleep 0.02; done; cat venv/lib/module',
    'venv/pyvenv.cfg': '',
    'venv/lib/module': '10',
  });
  const { ended } = start('run echo --seeds 1-3 --threads 1 --out runs/1');
  await until(() => rows('runs/1').length === 1);
  write('venv/lib/module', '20');
  space.write('go', '');
  for (const { code, stderr } of [await ended, await run('resume runs/1')]) {
    expect([code, stderr]).toEqual([1, expect.stringContaining('venv has changed since the run began')]);
  }
  write('venv/lib/module', '10');
  await run('resume runs/1');
  expect(rows('runs/1').map(({ score }) => +score)).toEqual([10, 10, 10]);
});

test('a file that a parameter names is part of the version, and a reused row has the features of today', async () => {
  const programs = "programs: { main: 'sh main.sh' }";
  const { play, write, space, rows } = project(programs, { 'main.sh': 'echo "[DATA] N = 3" >&2; cat $TABLE' });
  space.write('table', '10');
  const first = await play('main:TABLE=../table');
  write('stratbench.config.ts', config(programs, "features: ['N']"));
  space.write('table', '20');
  const second = await play(`main:TABLE=../table --against ${first.version}`);
  expect([second.scores, second.old.scores, second.reused]).toEqual([[20, 20], [10, 10], 2]);
  expect(rows(second.out).map((row) => [row.N, row.data_N])).toEqual(Array(4).fill(['3', undefined]));
});

test('a renamed project, a run copied alone and a moved best.json all work', async () => {
  const { play, write, move, path, run, rows, space } = project("programs: { main: 'sh main.sh' }", {
    'main.sh': 'echo $((10 + X))',
  });
  const first = await play();
  expect(
    (await run(['tune', 'echo', '--exec', 't=sh main.sh', '--param', 'X=0..3', '--jobs', '30', '--out', 'runs/study']))
      .code,
  ).toBe(0);
  write('runs/1/results.csv', cutToOneRow(path('runs/1/results.csv')));
  cpSync(path('runs/1'), space.path('alone'), { recursive: true });
  move('renamed');
  expect((await run('resume runs/1')).code).toBe(0);
  expect((await play()).version).toBe(first.version);
  write('main.sh', 'echo $((20 + X))');
  expect((await play('main --against previous')).old).toEqual({ version: first.version, scores: [10, 10] });

  renameSync(path('runs/study'), space.path('study'));
  const { X } = JSON.parse(space.read('study/best.json')).params;
  expect((await play('../study/best.json')).scores).toEqual([20 + X, 20 + X]);

  rmSync(path(), { recursive: true });
  expect((await space.run('resume alone')).code).toBe(0);
  expect(rows('../alone').map(({ score }) => +score)).toEqual([10, 10]);
});
