import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { isAlive, until, workspace } from '../../cli/cli.fixture.ts';
import { batch, commandConfig } from '../examples.fixture.ts';

/** The answer is the judge's own output, so that a program chooses what the judge says. */
const ECHO = `generator: 'echo {seed}', judge: 'cat {answer}'`;
const project = (settings, entry, files) =>
  workspace({ 'stratbench.config.ts': commandConfig(settings, entry), ...files });
const programs = (commands) =>
  Object.entries(commands).flatMap(([label, command]) => ['--exec', `${label}=${command}`]);
const outcomes = ({ rows }) =>
  Object.fromEntries(rows.map(({ strategy, status, score }) => [strategy, `${status} ${score}`]));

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

describe('a tester', () => {
  // Like AtCoder's, it shares its stderr with the solver, and says nothing if the solver fails.
  const files = { 'tester.sh': 'score=$("$1") || exit 1; sleep "0$2"; echo "Score = $score" >&2' };
  const tester = (words, more = '') => `better: 'higher', generator: 'echo {seed}', tester: '${words}', ${more}`;

  test("keeps the solver's stderr and failures apart from its own, in a folder with an awkward name", async () => {
    const folder = `it's "a" $dir`;
    const space = workspace({
      [`${folder}/c.ts`]: commandConfig(tester('sh tester.sh "{solver}"')),
      [`${folder}/tester.sh`]: files['tester.sh'],
      [`${folder}/tmp/.keep`]: '',
      five: '5',
    });
    const says = {
      plain: `cat 'five'; echo "Score = 8" >&2`,
      crash: 'echo Score = 9 >&2; exit 3',
      noisy: 'head -c 20000000 /dev/zero >&2; printf "\\n[DATA] turns = 4\\n" >&2; echo 6',
    };
    const args = ['run', 'p', '--config', `${folder}/c.ts`, '--seeds', '1', '--out', 'out', ...programs(says)];
    const { stderr } = await space.run(args, { env: { TMPDIR: space.path(folder, 'tmp') } });
    const rows = space.rows('out');
    expect(outcomes({ rows }), stderr).toEqual({ plain: 'ok 5', crash: 'crash -1', noisy: 'ok 6' });
    expect(rows.find(({ strategy }) => strategy === 'noisy').turns).toBe('4');
    expect(stderr).toContain('it ended with exit status 3');
  });

  test("holds the solver to its budget, without the tester's own time", async () => {
    const space = project(tester('sh tester.sh {solver} 2.5', 'overheadMs: 100000'), '', files);
    const played = await batch(
      space,
      'p --seeds 1 --budget 2s --threads 2',
      ...programs({ quick: 'echo 1', slow: 'sleep 2.3; echo 2' }),
    );
    expect(outcomes(played)).toEqual({ quick: 'ok 1', slow: 'timeout -1' });
  });

  test.each([
    ['sh gone.sh {solver}', /the tester (ended with exit status|is missing).*\n.*\n {2}printed: .*gone\.sh/],
    ['echo Score = 1 {solver}', /the tester never started/],
    ['{solver}', /the tester printed no line like/],
    ['sleep 600; {solver}', /raise its overheadMs/],
  ])('%s stops the run', async (command, message) => {
    const isSlow = command.startsWith('sleep');
    const space = project(tester(command, `overheadMs: ${isSlow ? 10 : 100_000}`));
    const { code, stderr } = await space.run(
      `run p --exec a=cat --seeds 1 --out out --budget ${isSlow ? '10ms' : '60s'}`,
    );
    expect([code, space.rows('out')]).toEqual([2, []]);
    expect(stderr).toMatch(message);
  });
});
