import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { CLI, isAlive, until, workspace } from '../../cli/cli.fixture.ts';
import { batch } from '../examples.fixture.ts';
import { outcomes, programs, project } from './tools.fixture.ts';

/** The answer is the judge's own output, so that a program chooses what the judge says. */
const ECHO = `generator: 'echo {seed}', judge: 'cat {answer}'`;

test('negative, zero and fractional scores are ranked once they are declared real', async () => {
  const space = project(`better: 'lower', ${ECHO}, invalid: { score: [], pattern: /^WA/ }`);
  const says = {
    low: 'echo Score = -1',
    zero: 'echo Score = 0',
    half: 'echo Score = 0.5',
    wrong: 'echo WA; echo Score = -9',
  };
  const played = await batch(space, 'p --seeds 1', ...programs(says));
  expect(outcomes(played)).toEqual({ low: 'ok -1', zero: 'ok 0', half: 'ok 0.5', wrong: 'invalid -1' });
  expect(played.board.map(({ strategy }) => strategy)).toEqual(['low', 'zero', 'half', 'wrong']);
});

test('the build runs once, may make the tools, and cases are generated once', async () => {
  const notes = workspace();
  vi.stubEnv('STRATBENCH_CALLS', notes.path('calls'));
  const space = project(
    `better: 'higher', generator: 'sh gen.sh {seed}', judge: 'sh made.sh {case}  {answer}'`,
    `build: 'echo built >> $STRATBENCH_CALLS; cp judge.sh made.sh', programs: { a: 'cat', b: 'cat' }`,
    { 'gen.sh': 'echo "gen$1" >> $STRATBENCH_CALLS; echo $1', 'judge.sh': 'echo "Score = $(cat "$2")" >&2' },
  );
  const first = await batch(space, 'p --seeds 1-2 --threads 1');
  const second = await batch(space, 'p --seeds 1-2 --threads 2');
  expect(first.of('a').map(({ score }) => score)).toEqual(['1', '2']);
  expect(notes.read('calls')).toBe('built\ngen1\ngen2\nbuilt\n');
  expect(second.of('a')[0].version).toBe(first.of('a')[0].version);

  space.write('judge.sh', 'echo Score = 7');
  const rejudged = await batch(space, 'p a --seeds 1');
  space.write('gen.sh', 'echo other');
  const regenerated = await batch(space, 'p a --seeds 1');
  const rows = [first, rejudged, regenerated].map(({ of }) => of('a')[0]);
  expect(new Set(rows.map(({ version }) => version)).size).toBe(3);
  expect(rows.map(({ input }) => input === rows[0].input)).toEqual([true, true, false]);
});

test('a broken judge stops the run instead of failing the answers', async () => {
  const space = project(`better: 'higher', generator: 'echo {seed}', judge: './gone {answer}'`);
  const { code, stderr } = await space.run('run p --exec a=cat --out out');
  expect([code, space.rows('out')]).toEqual([2, []]);
  expect(stderr).toMatch(/the judge is missing.*\n {2}command: \.\/gone/);
});

test('a judge that is interrupted leaves no process and no temporary file', async () => {
  const space = project(`better: 'higher', generator: 'echo {seed}', judge: 'sh {answer}'`, '', { 'tmp/.keep': '' });
  const solver = `a=echo 'echo $$ > "$TMPDIR/../pid"; exec sleep 600'`;
  const { child, ended } = space.start(['run', 'p', '--exec', solver, '--seeds', '1'], {
    env: { TMPDIR: space.path('tmp') },
  });
  await until(() => existsSync(space.path('pid')) && space.read('pid') !== '');
  child.kill('SIGINT');
  await ended;
  await until(() => !isAlive(space.read('pid')));
  expect(readdirSync(space.path('tmp'))).toEqual(['.keep']);
});

test('scores beyond 2⁵³ are stored exactly, and the better one wins', async () => {
  const says = { less: 'echo Score = 1000000000000000001', more: 'echo Score = 1000000000000000060' };
  const played = await batch(project(`better: 'higher', ${ECHO}`), 'p --seeds 1', ...programs(says));
  expect(outcomes(played)).toEqual({ less: 'ok 1000000000000000001', more: 'ok 1000000000000000060' });
  expect(played.board.map(({ strategy }) => strategy)).toEqual(['more', 'less']);
});

test("a solver's own score is its last, however much it prints", async () => {
  // The answer is cut in the middle of a line, as by a full buffer.
  const torn = 'echo Score = 1 >&2; printf UDLR; echo Score = 2 >&2; echo UDLR';
  const says = {
    torn,
    talkative: 'echo Score = 3 >&2; seq 30000 >&2; seq 3000',
    stdout: 'echo Score = 4',
    silent: 'echo 5',
  };
  const own = project(`better: 'higher', generator: 'echo {seed}', scoredBy: 'solver'`);
  expect(outcomes(await batch(own, 'p --seeds 1', ...programs(says)))).toEqual({
    torn: 'ok 2',
    talkative: 'ok 3',
    stdout: 'ok 4',
    silent: 'invalid -1',
  });
  const merged = project(`better: 'higher', ${ECHO}`, `programs: { main: 'sh main.sh 2>&1' }`, { 'main.sh': torn });
  expect(outcomes(await batch(merged, 'p --seeds 1'))).toEqual({ main: 'ok 2' });
});

test('cases and answers keep their bytes, .gz is unpacked, and clutter is no case', async () => {
  const latin1 = Buffer.from('caf\xe9\r\n\xff', 'latin1');
  const judge = `cmp {case} {answer} && echo Score = $(cksum < {answer} | cut -d" " -f1)`;
  const space = project(`better: 'higher', judge: '${judge}', instances: 'in'`, '', {
    'in/a.tsp': latin1,
    'in/deep/b.tsp.gz': gzipSync(latin1),
    'in/a.tsp:Zone.Identifier': 'x',
    'in/desktop.ini': 'x',
  });
  const says = { stdin: 'cat', file: 'case {case} in */[ab].tsp) cat {case} </dev/null;; esac' };
  const { rows, out } = await batch(space, 'p', ...programs(says));
  const [sum] = execFileSync('cksum', { input: latin1, encoding: 'utf8' }).split(' ');
  expect(rows.map((row) => `${row.case} ${row.score}`)).toEqual(
    ['a.tsp', 'a.tsp', 'deep/b.tsp.gz', 'deep/b.tsp.gz'].map((name) => `${name} ${sum}`),
  );
  const printed = execFileSync(process.execPath, [CLI, 'log', space.path(out), 'file', 'a.tsp', '--print', 'answer']);
  expect(printed).toEqual(latin1);
});

test('a run keeps its ready cases as they were', async () => {
  const space = project(`better: 'higher', cases: 'in', judge: 'cat {answer}'`, `programs: { main: 'cat' }`, {
    'in/0001.txt.gz': gzipSync('Score = 1'),
    'in/0002.txt': 'Score = 2',
  });
  const { rows, out } = await batch(space, 'p --seeds 1-2');
  space.write('in/0002.txt', 'Score = 20');
  expect(rows.map(({ score }) => score)).toEqual(['1', '2']);
  expect((await space.run(`log ${out} main 2 --print case`)).stdout).toBe('Score = 2\n');
});

test('programs and tools can open /dev/stdout and /dev/stderr, also where our output goes to a file', async () => {
  const space = project(
    `better: 'higher', generator: 'echo {seed} > /dev/stdout', judge: 'sed "s/^/Score = /" {answer} > /dev/stderr'`,
    `programs: { main: 'printf 1 > /dev/stdout; echo x > /dev/stderr; cat /dev/stdin > /dev/stdout' }`,
  );
  await space.run('run p --seeds 1-3 --threads 1 --out out', {
    prefix: ['sh', '-c', 'exec "$@" >said.txt 2>&1', 'sh'],
  });
  expect(space.rows('out').map(({ score }) => score)).toEqual(['11', '12', '13']);
});

test('a generator gets 64-bit seeds and its own flags, and features can be derived', async () => {
  const space = project(
    `better: 'higher', generator: 'sh gen.sh {seed} {options}', options: ['N'], judge: 'echo Score = 1 {answer}',
     firstWords: ['N', 'T'], derived: { turns: ({ N, T }) => T / N }`,
    `programs: { main: 'cat' }`,
    { 'gen.sh': 'echo $3 100 $1 $2', 'seeds.txt': '18446744073709551615\r\n' },
  );
  const { rows, out } = await batch(space, 'p --seeds seeds.txt --N 20');
  expect(rows).toMatchObject([{ case: '18446744073709551615', N: '20', turns: '5' }]);
  const { stdout } = await space.run(`log ${out} main 18446744073709551615 --print answer`);
  expect(stdout).toBe('20 100 18446744073709551615 --N\n');
});
