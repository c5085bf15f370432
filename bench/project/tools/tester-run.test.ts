import { describe, expect, test } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';
import { batch, commandConfig } from '../examples.fixture.ts';
import { outcomes, programs, project } from './tools.fixture.ts';

describe('a tester that says nothing if the solver fails', () => {
  // Like AtCoder's, it shares its stderr with the solver.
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
      ...programs({ quick: 'echo 1', slow: 'sleep 600' }),
    );
    expect(outcomes(played)).toEqual({ quick: 'ok 1', slow: 'timeout -1' });
  });

  test.each([
    ['sh gone.sh {solver}', /the tester (ended with exit status|is missing).*\n.*\n {2}printed: .*gone\.sh/],
    ['echo Score = 1 {solver}', /the tester never started/],
    ['{solver}', /the tester printed no line like/],
    ['{solver}; echo Points: 5', /set score: \/Points: /],
    ['{solver}; node -e "null.board"', /printed: .*TypeError: Cannot read/],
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

/** Sends the case, repeats the solver's lines up to its first number, and then runs `verdict`, which sees `$reply`. */
function talkingTester(verdict) {
  return `read n; mkfifo to from; "$1" <to >from & exec 3>to 4<from; echo $n >&3
    while read reply <&4; do echo "$reply"; case $reply in [0-9]*) break; esac; done
    ${verdict}`;
}

function talkingProject(verdict, more = '') {
  const settings = `better: 'higher', generator: 'echo {seed}', tester: 'sh tester.sh {solver}', ${more}`;
  return project(settings, '', { 'tester.sh': talkingTester(verdict) });
}

describe('under a tester that repeats the solver, and gives a wrong answer no score', () => {
  const VERDICT =
    'if [ "$reply" = $n ]; then echo Score = 7 >&2; else echo "Out of range: 0$reply" >&2; kill $! 2>&- || :; fi';
  const RIGHT = 'read n; echo $n';

  test("a solver's text is never its score, and its own end counts", async () => {
    const says = {
      first: 'read n; echo score = 999999999999; echo Score = 99; echo 0',
      right: `echo Score = 99; ${RIGHT}`,
      later: 'read n; echo score = 999999999999; echo Score = 99; echo 0',
      waits: 'read n; echo 0; read more || exit 101',
      aborts: `${RIGHT}; kill -ABRT $$`,
      killed: `${RIGHT}; kill -KILL $$`,
      fails: `${RIGHT}; sleep 0.3; exit 1`,
      accepted: `${RIGHT}; exit 10`,
      early: 'read n; exit 1',
    };
    const played = await batch(
      talkingProject(VERDICT, 'acceptExit: [10]'),
      'p --seeds 1 --threads 1',
      ...programs(says),
    );
    expect(outcomes(played)).toEqual({
      ...{ right: 'ok 7', accepted: 'ok 7', first: 'invalid -1', later: 'invalid -1', waits: 'invalid -1' },
      ...{ aborts: 'crash -1', killed: 'crash -1', fails: 'crash -1', early: 'crash -1' },
    });
    expect(played.stderr).toContain('invalid: Out of range: 00');
  });

  test('a solver that the tester ends after its last reply has not failed', async () => {
    const space = talkingProject('echo Score = 7 >&2; echo "[DATA] turns = 1"; kill $!; wait');
    const says = { reads: `${RIGHT}; read more || exit 1`, lingers: `${RIGHT}; sleep 600` };
    const played = await batch(space, 'p --seeds 1 --threads 1', ...programs(says));
    expect(played.rows.map(({ status, score, turns }) => `${status} ${score} ${turns}`)).toEqual(['ok 7 1', 'ok 7 1']);
  });

  test('silence means a wrong answer, once the tester has scored another', async () => {
    const space = talkingProject('[ "$reply" != $n ] || echo Score = 7');
    const { rows } = await batch(space, 'p --seeds 1-3 --threads 1 --exec', 'two=read n; echo 2');
    expect(rows.map(({ status }) => status)).toEqual(['invalid', 'ok', 'invalid']);
  });
});

test("a TopCoder tester's clock counts, any exit is accepted, and the case and the answer are kept", async () => {
  // It shows its clock as the solver's answer says, and takes longer than the budget itself.
  const tester = `mkfifo to; "$2" <to >from & exec 3>to; echo "case $4" >&3; sleep 0.4; exec 3>&-; wait
    echo "Score = 5.0, RunTime = $(cat from) ms"`;
  const space = project(`better: 'higher', tester: 'sh tester.sh -exec {solver} -seed {seed}'`, '', {
    'tester.sh': tester,
  });
  const says = { paced: 'cat >&2; echo 97; exit 1', late: 'cat >&2; echo 90000' };
  const played = await batch(space, 'p --seeds 3 --budget 100ms', ...programs(says));
  expect([outcomes(played), played.of('paced')[0].ms]).toEqual([{ paced: 'ok 5', late: 'timeout -1' }, '97']);
  const printed = (part) => space.run(`log ${played.out} paced 3 --print ${part}`).then(({ stdout }) => stdout);
  expect([await printed('case'), await printed('answer')]).toEqual(['case 3\n', '97\n']);
});
