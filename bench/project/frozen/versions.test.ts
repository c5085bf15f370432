// Every result belongs to the code that made it: the command line on small real projects.
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { until, workspace } from '../../cli/cli.fixture.ts';

/** The case is the seed, and the score is the answer. */
function config(entry, settings = '') {
  return `import { commandProblem } from 'stratbench';
    export default { problems: [{ ${entry}, problem: commandProblem({ name: 'echo', better: 'higher', budgetMs: 60000,
      generator: 'sh gen.sh {seed}', judge: 'sh judge.sh {answer}', ${settings} }) }] };`;
}

/** A project in a subfolder, so that it can be moved and has an outside. */
function project(entry, files = {}, settings = '') {
  const space = workspace();
  let home = 'project';
  const write = (name, content) => space.write(join(home, name), content);
  const all = { 'gen.sh': 'echo $1', 'judge.sh': 'echo "Score = $(cat $1)"', ...files };
  for (const [name, content] of Object.entries(all)) write(name, content.replaceAll('OUTSIDE', space.folder));
  write('stratbench.config.ts', config(entry.replaceAll('OUTSIDE', space.folder), settings));
  const within = (options) => ({ ...options, prefix: ['sh', '-c', `cd ${home} && exec "$@"`, 'sh'] });
  const start = (args, options) => space.start(args, within(options));
  let runs = 0;
  /** Plays a batch, and gives each strategy's version and scores. */
  const play = async (args = '', options = {}) => {
    const out = `runs/${++runs}`;
    const words = Array.isArray(args) ? args : args.split(' ').filter(Boolean);
    const seeds = words.includes('--seeds') ? [] : ['--seeds', '1-2'];
    const outcome = await start(['run', 'echo', ...words, ...seeds, '--threads', '1', '--out', out], options).ended;
    expect(outcome.code, outcome.stderr).toBe(0);
    const rows = space.rows(join(home, out));
    const part = (isOld) => {
      const own = rows.filter(({ strategy }) => strategy.includes('@') === isOld);
      return { version: own[0]?.version, scores: own.map(({ status, score }) => (status === 'ok' ? +score : status)) };
    };
    return {
      ...part(false),
      old: part(true),
      reused: Number(/Reused (\d+)/.exec(outcome.stderr)?.[1] ?? 0),
      out,
      ...outcome,
    };
  };
  const move = (name) => {
    renameSync(space.path(home), space.path(name));
    home = name;
  };
  const path = (...names) => space.path(home, ...names);
  const rows = (run) => space.rows(join(home, run));
  return { space, write, play, move, path, rows, start, run: (args, options) => start(args, options).ended };
}

function cutToOneRow(file) {
  const lines = readFileSync(file, 'utf8').split('\n', 2);
  rmSync(file);
  return `${lines.join('\n')}\n`;
}

test('an edit behind a wrapper and a cd is a new version, and the old one plays new seeds', async () => {
  const { play, write, path } = project("programs: { main: 'cd sub && sh run.sh' }", {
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
  // What has not changed is stored once.
  const packs = (run) =>
    readdirSync(path(run, 'code/packs')).map((name) => statSync(path(run, 'code/packs', name)).ino);
  expect(packs('runs/2').sort()).toEqual(packs('runs/1').sort());
});

test("an edit to the judge's helper, the generator or the memory limit leaves nothing to reuse", async () => {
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

  write('stratbench.config.ts', config(entry, 'memoryMb: 2000'));
  write('main.sh', 'echo 30');
  expect(await play('main --against previous')).toMatchObject({ old: { scores: [60, 60] }, reused: 0 });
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
  const stored = [`${wide.out}/manifest.json`, '.stratbench/files.json'].map((file) =>
    readFileSync(path(file), 'utf8'),
  );
  expect([stored[0].includes('WIDTH'), stored.join().includes('500123')]).toEqual([true, false]);

  write(`${wide.out}/results.csv`, cutToOneRow(path(wide.out, 'results.csv')));
  expect((await run(`resume ${wide.out}`)).stderr).toContain('it inherited WIDTH, now unset');
  expect((await run(`resume ${wide.out}`, { env })).code).toBe(0);
});

test('listed sources are all that is there', async () => {
  const { play, write } = project(
    "programs: { main: { command: 'sh main.sh', sources: ['lib/*'] } }, toolSources: []",
    {
      'main.sh': 'cat lib/$(cat lib/which)',
      'lib/which': 'a',
      'lib/a': '10',
      forgotten: '20',
    },
  );
  const first = await play();
  write('forgotten', '30');
  expect(await play()).toMatchObject({ version: first.version, scores: [10, 10] });
  write('lib/which', '../forgotten');
  expect((await play()).scores).toEqual(['crash', 'crash']);
});

test("of a compiler's cache only the named files count, and an environment and large data are used in place", async () => {
  const { play, write, path } = project("programs: { main: 'sh target/release/main' }", {
    'target/CACHEDIR.TAG': '',
    'target/release/main': 'echo $(($(cat venv/lib/*) + $(head -c 1 data/*)))',
    'venv/pyvenv.cfg': '',
    'venv/lib/module': '10',
    'data/large': '1'.padEnd(33 << 20),
  });
  const first = await play();
  write('target/release/deps/main.o', 'new');
  write('venv/lib/__pycache__/module.pyc', '');
  rmSync(path('venv/lib/__pycache__'), { recursive: true });
  expect(await play()).toMatchObject({ version: first.version, scores: [11, 11] });
  const sizes = readdirSync(path('runs/1/code/packs')).map((name) => statSync(path('runs/1/code/packs', name)).size);
  expect(Math.max(...sizes)).toBeLessThan(10_000);

  write('venv/lib/module', '20');
  const second = await play('main --against previous --seeds 1-3');
  expect([second.scores, second.old.scores]).toEqual([
    [21, 21, 21],
    [11, 11],
  ]);
  write('data/large', '2'.padEnd(33 << 20));
  expect((await play()).version).not.toBe(second.version);
});

test('code that lies outside the project is never merged, and a change to it stops its run', async () => {
  const { play, space, write, path, run } = project("programs: { main: 'OUTSIDE/solver' }");
  space.write('solver', '#!/bin/sh\necho 10');
  chmodSync(space.path('solver'), 0o755);
  const [first, second] = [await play(), await play()];
  expect([first.scores, first.stderr]).toEqual([[10, 10], expect.stringContaining("can't be frozen whole")]);
  expect(second.version).not.toBe(first.version);
  write('runs/1/results.csv', cutToOneRow(path('runs/1/results.csv')));
  space.write('solver', '#!/bin/sh\necho 20');
  expect((await run('resume runs/1')).stderr).toMatch(/solver .*has changed since the run began/);
});

test('in a crowded folder only what the command leads to is copied, and nothing is merged', async () => {
  const { play, space, path } = project('programs: {}', {
    'main.sh': '. lib/value.sh; echo x > scratch; cat "$(echo ot)her" >&2',
    'lib/value.sh': 'echo 10',
    other: 'private words',
    scratch: 'mine',
  });
  const again = () => play(['--exec', 'a=sh main.sh'], { env: { HOME: path() } });
  const [first, second] = [await again(), await again()];
  expect([first.scores, first.version === second.version]).toEqual([[10, 10], false]);
  const packs = readdirSync(path('runs/1/code/packs')).map((name) => space.read(`project/runs/1/code/packs/${name}`));
  expect([packs.join().includes('private words'), space.read('project/scratch')]).toEqual([false, 'mine']);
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
