import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { knightStrategy, until, workspace } from '../cli/cli.fixture.ts';
import { project } from '../project/tools/tools.fixture.ts';

const hasGdb = spawnSync('gdb', ['-batch', '-ex', 'run', '-return-child-result', 'true']).status === 0;
const TESTER = `better: 'higher', generator: 'echo {seed}', tester: 'echo "Score = $({solver})" >&2'`;

test('debug shows stderr while the program runs, has no limit of time, and records nothing', async () => {
  const gates = workspace();
  const main = 'read s; echo thinking >&2; until [ -e $STRATBENCH_GATE ]; do sleep 0.1; done; echo $s | tee state.txt';
  const space = project(
    `better: 'higher', generator: 'echo {seed}', judge: 'tee vis.html < {answer} | sed "s/^/Score = /"'`,
    `programs: { main: '${main}' }`,
  );
  const env = { STRATBENCH_GATE: gates.path('open') };
  const { output, ended } = space.start('debug p --seed 7 --budget 1ms --out got', { env });
  await until(() => output.stderr.includes('thinking'));
  gates.write('open', '');
  expect(await ended).toMatchObject({
    code: 0,
    stdout: 'Score = 7\n',
    stderr: expect.stringMatching(/more than the budget/),
  });
  expect(['case.txt', 'answer.txt', 'vis.html', 'state.txt'].map((name) => space.read(`got/${name}`))).toEqual(
    Array(4).fill('7\n'),
  );
  expect(['runs', 'state.txt', 'vis.html'].filter((name) => existsSync(space.path(name)))).toEqual([]);
});

test('debug says why a strategy file failed', async () => {
  const space = workspace({ 'bad.ts': knightStrategy('context.log("thinking"); throw new Error("boom")') });
  const { code, stderr } = await space.run('debug red-knight ./bad.ts --seed 2');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^thinking\n.*bad\.ts.*crash: boom/s)]);
});

test('debug wraps the solver and not its tester, and cleans up after Ctrl-C', async () => {
  const space = project(TESTER, `programs: { main: 'cd sub && A=1 sh main.sh' }`, {
    'sub/main.sh': 'read s; echo $A$B$s',
  });
  expect((await space.run(['debug', 'p', '--seed', '3', '--wrap', 'env B=2'])).stdout).toBe('Score = 123\n');

  const temporary = workspace().folder;
  const args = ['debug', 'red-knight', '--exec', 'p=echo $$ >&2; kill -INT 0; sleep 600'];
  const { code } = await space.run(args, { prefix: ['setsid', '-w'], env: { TMPDIR: temporary } });
  expect([code, readdirSync(temporary)]).toEqual([1, []]);
});

test.runIf(hasGdb)('under gdb the solver still talks to its tester', async () => {
  const space = project(TESTER, `programs: { main: 'cat' }`);
  const args = ['debug', 'p', '--seed', '3', '--wrap', 'gdb -batch -ex run'];
  const { stdout, stderr } = await space.run(args, { prefix: ['setsid', '-w'] });
  expect([stdout, stderr]).toEqual(['Score = 3\n', expect.stringContaining('exited normally')]);
});
