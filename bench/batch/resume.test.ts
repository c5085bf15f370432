import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { knightStrategy, until, workspace } from '../cli/cli.fixture.ts';

const SLOW = 'run red-knight ./slow.ts direct --seeds 1-40 --repeats 2 --budget 20s --threads 2 --out out';
/** Holds every job from the tenth on until the file `go` exists. */
const GATE =
  'fs.appendFileSync("played", "x"); while (fs.statSync("played").size > 10 && !fs.existsSync("go")) sleep(10)';

function expectEachJobOnce(space, count = 160) {
  const rows = space.rows('out');
  expect(new Set(rows.map((row) => `${row.strategy} ${row.case} ${row.repeat}`)).size).toBe(count);
  expect(rows.map((row) => row.status)).toEqual(Array(count).fill('ok'));
  expect(
    gunzipSync(readFileSync(space.path('out/answers.jsonl.gz')))
      .toString()
      .trim()
      .split('\n').length,
  ).toBeGreaterThanOrEqual(count);
  expect(space.rows('out/leaderboard.csv').length).toBeGreaterThan(0);
}

async function interrupted(signal) {
  const space = workspace({ 'slow.ts': knightStrategy(GATE) });
  const { child, ended } = space.start(SLOW);
  await until(() => space.rows('out').length >= 5);
  child.kill(signal);
  const outcome = await ended;
  space.write('go', '');
  return { space, outcome };
}

test('Ctrl-C ends with status 1 and says how to go on', async () => {
  const { space, outcome } = await interrupted('SIGINT');
  expect(outcome.code).toBe(1);
  expect(outcome.stderr).toContain('stratbench resume out');
  expect((await space.run('resume out')).code).toBe(0);
  expectEachJobOnce(space);
});

test('after SIGKILL it goes on with the code that it began with', async () => {
  const { space } = await interrupted('SIGKILL');
  space.write('slow.ts', knightStrategy('throw new Error("edited")'));
  expect((await space.run('resume out')).code).toBe(0);
  expectEachJobOnce(space);
  expect(readdirSync(space.path('out')).filter((name) => name.startsWith('.lock'))).toEqual([]);
});

test.each([1, 30])('a last row that lacks %i bytes is played again', async (lost) => {
  const { space } = await interrupted('SIGKILL');
  space.write('out/results.csv', space.read('out/results.csv').slice(0, -lost));
  appendFileSync(space.path('out/answers.jsonl.gz'), Buffer.from([0x1f, 0x8b, 8]));
  expect((await space.run('resume out')).code).toBe(0);
  expectEachJobOnce(space);
});

test('a results.csv that a spreadsheet saved is finished, and its copy kept', async () => {
  const { space } = await interrupted('SIGKILL');
  const saved = `\uFEFF${space
    .read('out/results.csv')
    .replaceAll(',', ';')
    .replace(/(\d)\.(\d)/g, '$1,$2')
    .replaceAll('\n', '\r\n')}`;
  space.write('out/results.csv', saved);
  expect((await space.run('resume out')).code).toBe(0);
  expectEachJobOnce(space);
  expect(space.read(`out/${readdirSync(space.path('out')).find((name) => name.includes('as-saved'))}`)).toBe(saved);
});

test('a write that fails, as on a full disk, stops the run, and it can be finished', async () => {
  const space = workspace();
  const prefix = ['bash', '-c', 'ulimit -f 40; exec "$@"', 'bash'];
  const { code, stderr } = await space.run('run red-knight direct --seeds 1-2000 --budget 20s --out out', { prefix });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/cannot write to out: .*\n.*stratbench resume out/)]);
  expect((await space.run('resume out')).code).toBe(0);
  expectEachJobOnce(space, 2000);
});

test('two writers never share a folder', async () => {
  const space = workspace({ 'slow.ts': knightStrategy(GATE) });
  const { child, ended } = space.start(SLOW.replace('20s', '3m'));
  await until(() => space.rows('out').length >= 5);
  const second = await space.run('resume out');
  expect([second.code, second.stderr]).toEqual([1, `stratbench: out is in use by process ${child.pid}\n`]);
  space.write('go', '');
  expect((await ended).code).toBe(0);
  expectEachJobOnce(space);
});

test('it keeps its case files, and a finished run is left as it is', async () => {
  const space = workspace({ 'cases/a.txt': '7 6 6 0 1', 'cases/=b.txt': '7 0 3 4 3' });
  await space.run('run red-knight direct --cases cases --budget 20s --out out');
  rmSync(space.path('cases'), { recursive: true });
  rmSync(space.path('out/results.csv'));
  await space.run('resume out');
  expectEachJobOnce(space, 2);
  const finished = space.read('out/results.csv');
  expect((await space.run('resume out')).code).toBe(0);
  expect(space.read('out/results.csv')).toBe(finished);
});

test("it refuses to mix in other built-in code, and a later format's run", async () => {
  const space = workspace();
  await space.run('run red-knight direct --seeds 1-2 --out out');
  rmSync(space.path('out/results.csv'));
  const manifest = JSON.parse(space.read('out/manifest.json'));
  space.write('out/manifest.json', JSON.stringify({ ...manifest, problem: { ...manifest.problem, code: 'older' } }));
  expect((await space.run('resume out')).stderr).toContain('code for red-knight has changed');
  expect(space.rows('out')).toEqual([]);
  space.write('out/manifest.json', JSON.stringify({ ...manifest, formatVersion: 99 }));
  expect((await space.run('resume out')).stderr).toContain('has format 99');
});
