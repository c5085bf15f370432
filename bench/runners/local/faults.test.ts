import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CLI, isAlive, knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';

const SOLVE = `"${process.execPath}" "${CLI}" solve red-knight`;
const SMALL_MEMORY = `
  import { defineConfig, redKnight } from 'stratbench';
  export default defineConfig({ problems: [{ problem: { ...redKnight, memoryMb: 200 } }] });`;

async function playBeside(space, args, budget) {
  const { code } = await space.run([
    'run',
    'red-knight',
    'direct',
    ...args,
    '--seeds',
    '1-2',
    '--budget',
    budget,
    '--out',
    'out',
  ]);
  expect(code).toBe(0);
  const rows = space.rows('out');
  expect(rows.filter((row) => row.strategy === 'direct').map((row) => row.status)).toEqual(['ok', 'ok']);
  const others = rows.filter((row) => row.strategy !== 'direct');
  expect(others.map((row) => [row.case, row.score, Number(row.n) >= 5]).sort()).toEqual([
    ['1', '-1', true],
    ['2', '-1', true],
  ]);
  return others.map((row) => row.status);
}

describe('a faulty strategy gets its own status and log, and harms no other', () => {
  test.each([
    ['throws', 'throw new Error("boom")', 'crash', /boom[\s\S]*bad\.ts/],
    [
      'throws in a timer',
      'setTimeout(() => { throw new Error("late") }); await new Promise(() => {})',
      'crash',
      /late/,
    ],
    ['rejects unawaited', 'Promise.reject(new Error("loose"))', 'crash', /loose/],
    ['exits', 'process.exit(3)', 'crash', /exited with code: 3/],
    ['kills its process', 'process.kill(process.pid, "SIGKILL"); sleep(5000)', 'crash', /SIGKILL/],
    ['recurses', 'const down = () => down() + 1; down()', 'crash', /call stack/],
    ['spins', 'for (;;);', 'timeout', /before[\s\S]*budget of 700 ms/],
    ['never settles', 'await new Promise(() => {})', 'timeout', /budget/],
    ['returns nothing', 'return', 'invalid', /no answer/],
    ['returns a wrong path', 'return [{ name: "XX" }]', 'invalid', /move 1/],
    ['fills the heap', 'const all = []; for (;;) all.push({ a: [all.length, {}] })', 'memory', /before[\s\S]*200 MB/],
    ['asks for an impossible array', 'new Array(2.5)', 'crash', /Invalid array length/],
    ['grows one array', 'const all = []; for (;;) all.push(1.5)', 'memory', /200 MB/],
    ['fills typed arrays', 'const all = []; for (;;) all.push(new Float64Array(1e6).fill(1))', 'memory', /200 MB/],
  ])('%s', async (_, body, status, log) => {
    const space = workspace({
      'bad.ts': knightStrategy(`console.log('before'); ${body}`),
      'stratbench.config.ts': SMALL_MEMORY,
    });
    expect(await playBeside(space, ['./bad.ts'], status === 'timeout' ? '700ms' : '60s')).toEqual([status, status]);
    const { stdout, stderr } = await space.run('log out bad.ts 1');
    expect(stdout + stderr).toMatch(log);
  });

  test.each([
    ['fails', 'echo oops >&2; exit 4', 'crash', /exit status 4: oops/],
    ['does not exist', 'no-such-program', 'crash', /not found/],
    ['hangs', 'sleep 600', 'timeout', /budget/],
    ['prints rubbish', 'echo rubbish', 'invalid', /rubbish/],
    ['prints without end', 'yes', 'invalid', /limit of 64 MB/],
    [
      'allocates',
      `"${process.execPath}" -e "for (const all = [];;) all.push(Buffer.alloc(1e7, 1))"`,
      'memory',
      /200 MB/,
    ],
  ])('a program that %s', async (_, command, status, log) => {
    const space = workspace({ 'stratbench.config.ts': SMALL_MEMORY });
    expect(await playBeside(space, ['--exec', `bad=${command}`], status === 'timeout' ? '700ms' : '60s')).toEqual([
      status,
      status,
    ]);
    expect((await space.run('log out')).stdout).toMatch(log);
  });
});

test('a timer that a strategy leaves behind strikes no later job', async () => {
  const space = workspace({
    'litter.ts': knightStrategy('setTimeout(() => { for (;;); }, 60)'),
    'patient.ts': knightStrategy('await new Promise((done) => setTimeout(done, 150))'),
  });
  await space.run('run red-knight ./litter.ts ./patient.ts --seeds 1-2 --threads 1 --budget 10s --out out');
  expect(
    space
      .rows('out')
      .filter((row) => row.strategy === './patient.ts')
      .map((row) => row.status),
  ).toEqual(['ok', 'ok']);
});

test('one bad case among many short jobs costs no other its result', async () => {
  const space = workspace({
    'odd.ts': knightStrategy('if (query.n === 77) process.exit(1); if (query.n === 78) process.kill(process.pid, 9)'),
  });
  await space.run('run red-knight ./odd.ts --seeds 1-400 --budget 10s --out out');
  const rows = space.rows('out');
  expect(new Set(rows.map((row) => row.case)).size).toBe(400);
  expect(rows).toHaveLength(400);
  expect(rows.some((row) => row.status === 'crash')).toBe(true);
  for (const row of rows) expect(row.status).toBe(['77', '78'].includes(row.n) ? 'crash' : 'ok');
});

test('a strategy that changes its case does not change what the judge sees', async () => {
  const space = workspace({ 'cheat.ts': knightStrategy('query.end = { ...query.start }; return []') });
  await space.run('run red-knight ./cheat.ts direct --seeds 1-3 --threads 1 --budget 10s --out out');
  expect(space.rows('out').map((row) => row.status)).toEqual(['invalid', 'ok', 'invalid', 'ok', 'invalid', 'ok']);
});

test('a log keeps its end, within a bound', async () => {
  const space = workspace({ 'chatty.ts': knightStrategy('for (let i = 0; i < 50000; i++) context.log("line " + i)') });
  await space.run('run red-knight ./chatty.ts --seeds 1 --budget 30s --out out');
  const { stdout } = await space.run('log out ./chatty.ts 1');
  expect(stdout).toMatch(/^\[earlier output is cut\][\s\S]*line 49999\n$/);
  expect(stdout.length).toBeLessThan(70_000);
});

test('a strategy whose first ten jobs fail is dropped, and the others go on', async () => {
  const space = workspace({ 'bad.ts': knightStrategy('throw new Error("no luck")') });
  const { code, stderr } = await space.run(
    'run red-knight ./bad.ts direct --seeds 1-300 --threads 2 --budget 10s --out out',
  );
  expect(code).toBe(0);
  expect(stderr).toContain('./bad.ts is dropped: its first 10 jobs all failed (no luck)');
  expect(stderr).toMatch(/repeat: stratbench run red-knight \.\/bad\.ts --seeds \d --budget 10s/);
  const count = (strategy) => space.rows('out').filter((row) => row.strategy === strategy).length;
  expect(count('direct')).toBe(300);
  expect(count('./bad.ts')).toBeLessThan(20);
});

test('a program gets its parameters, budget and seed', async () => {
  const space = workspace();
  const command = `echo "$X $STRATBENCH_BUDGET_MS $STRATBENCH_SEED" >&2; ${SOLVE}`;
  await space.run([
    'run',
    'red-knight',
    'p:X=$(touch hit)',
    '--exec',
    `p=${command}`,
    '--seeds',
    '1',
    '--budget',
    '20s',
    '--out',
    'out',
  ]);
  expect(space.rows('out').map((row) => row.status)).toEqual(['ok']);
  expect((await space.run(['log', 'out', 'p:X=$(touch hit)', '1'])).stdout).toMatch(/^\$\(touch hit\) 20000 \d+\n$/);
  expect(existsSync(space.path('hit'))).toBe(false);
});

describe.runIf(process.platform === 'linux')("a program's whole process tree ends", () => {
  const NOTE = 'echo $! >> "$STRATBENCH_PIDS"';
  const FORKS = `sleep 600 & ${NOTE}; setsid sleep 600 & ${NOTE}; (env -i setsid sleep 600 & ${NOTE})`;

  function start(command) {
    const [space, notes] = [workspace(), workspace({ pids: '' })];
    const args = [...'run red-knight --seeds 1 --budget 9m --out out --exec'.split(' '), `p=${FORKS}; ${command}`];
    const started = space.start(args, { env: { STRATBENCH_PIDS: notes.path('pids') } });
    return { ...started, space, pids: () => notes.read('pids').match(/\d+/g) ?? [] };
  }

  test('with the program', async () => {
    const { ended, space, pids } = start(SOLVE);
    await ended;
    expect(space.rows('out').map((row) => row.status)).toEqual(['ok']);
    await until(() => !pids().some(isAlive));
    expect(pids()).toHaveLength(3);
  });

  test.each(['SIGINT', 'SIGKILL'])('with the run, on %s', async (signal) => {
    const { child, ended, space, pids } = start('echo $PPID >> "$STRATBENCH_PIDS"; wait');
    await until(() => pids().length === 4);
    child.kill(signal);
    await ended;
    await until(() => !pids().some(isAlive));
    expect(space.rows('out')).toEqual([]);
  });
});

test.each([
  ['killed from outside', (pid) => process.kill(pid, 'SIGKILL')],
  [
    'asleep for longer than the budget',
    async (pid) => {
      process.kill(pid, 'SIGSTOP');
      await new Promise((wake) => setTimeout(wake, 4000));
      process.kill(pid, 'SIGCONT');
    },
  ],
])('a job whose host was %s is played again', async (_, disturb) => {
  const body = 'if (!fs.existsSync("pid")) { fs.writeFileSync("pid", String(process.pid)); for (;;); }';
  const space = workspace({ 'once.ts': knightStrategy(body) });
  const { ended } = space.start('run red-knight ./once.ts --seeds 1 --budget 3s --out out');
  await until(() => existsSync(space.path('pid')) && space.read('pid') !== '');
  await disturb(Number(space.read('pid')));
  await ended;
  expect(space.rows('out').map((row) => row.status)).toEqual(['ok']);
});

test('a file that spins at its top level ends the command by itself', async () => {
  const { code, stderr } = await workspace({ 'spin.ts': 'for (;;);' }).run('run red-knight ./spin.ts --seeds 1');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/spin\.ts: its top-level code does not end/)]);
});
