import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { knightStrategy, workspace } from '../../cli/cli.fixture.ts';
import { batch } from '../../project/examples.fixture.ts';
import { outcomes, programs, project } from '../../project/tools/tools.fixture.ts';
import { readTraces } from '../../store/traces.ts';
import { Pool } from './pool.ts';
import { burn, NUMBER_PROBLEM } from './programs.fixture.ts';

test("no job or judge sees another's files, and the user's stay as they are", async () => {
  const space = project(
    `better: 'higher', generator: 'echo {seed}', judge: 'sh judge.sh {answer}'`,
    `programs: { main: 'sh main.sh' }`,
    {
      'main.sh':
        'read s; echo $s >> best.tmp; cat data/empty >> best.tmp; echo 9 >> data/empty; sleep 0.1; cat best.tmp',
      'judge.sh': 'tr -d "\\n" < "$1" > out.txt; sleep 0.05; echo "Score = $(cat out.txt)"',
      'data/empty': '',
      'out.txt': 'mine',
    },
  );
  const { rows } = await batch(space, 'p --seeds 1-10 --threads 2');
  expect(rows.map(({ score }) => Number(score))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect([space.read('out.txt'), space.read('data/empty'), existsSync(space.path('best.tmp'))]).toEqual([
    'mine',
    '',
    false,
  ]);
});

test('a program gets its seed, budget and parameters as arguments, and the declared stack', async () => {
  const space = project(
    `${NUMBER_PROBLEM}, stackMb: 64`,
    `programs: { main: 'echo 1; echo {seed} {budget} {budgetMs} {params} $(ulimit -s) >&2' }`,
  );
  const { rows, out } = await batch(space, 'p main:heat=0.5 --seeds 1 --budget 30500ms');
  const { stdout } = await space.run(`log ${out} main:heat=0.5 1`);
  expect(stdout).toBe(`${rows[0].rng_seed} 30.5 30500 --heat 0.5 65536\n`);
});

test.runIf(process.platform === 'linux')(
  'CPU time is the score, with a penalty, accepted statuses and a cap',
  async () => {
    const space = project(
      `better: 'lower', generator: 'echo {seed}', scoredBy: 'cpuTime', penalty: 5, acceptExit: [10, 20]`,
    );
    const says = {
      sleeps: 'sleep 600',
      spins: `(${burn(9000)}); :`,
      fails: 'exit 1',
      sat: `${burn(50)}; sleep 0.2; exit 10`,
    };
    const played = await batch(space, 'p --seeds 1 --budget 300ms --threads 1', ...programs(says));
    expect(outcomes(played)).toMatchObject({ spins: 'ok 1.5', sleeps: 'ok 1.5', fails: 'crash -1' });
    expect(played.of('sat')[0]).toMatchObject({
      score: expect.toSatisfy((score) => score >= 0.05 && score < 0.2),
      solved: '1',
    });

    const { problem, strategies } = JSON.parse(space.read(`${played.out}/manifest.json`));
    const context = {
      problem,
      choice: { ranges: {}, choices: {} },
      rngSeed: 0,
      codeFolder: space.path(played.out, 'code'),
    };
    const variants = [{ ...strategies.find(({ label }) => label === 'spins'), budgetMs: 60_000, capMs: 30 }];
    const [pool, results] = [new Pool(1), []];
    await pool.play({ context, case: { name: '1', seed: 1 }, repeat: 0, variants }, ({ result }) =>
      results.push(result),
    );
    await pool.close();
    expect(results).toMatchObject([
      { score: expect.toSatisfy((score) => score >= 0.03 && score < 9), measures: { capped: 1 } },
    ]);
  },
);

test('extra certificates reach a program that names them, though its supervisor starts without', async () => {
  const space = project(NUMBER_PROBLEM, `programs: { main: 'basename $NODE_EXTRA_CA_CERTS' }`, { 7: '' });
  await space.run('run p --seeds 1 --out out', { env: { NODE_EXTRA_CA_CERTS: space.path('7') } });
  expect(space.rows('out')).toMatchObject([{ score: '7' }]);
});

async function tracesOf(folder) {
  const traces = {};
  await readTraces(folder, ({ strategy }, trace) => (traces[strategy] = trace));
  return traces;
}

test('a trace is bounded, stays out of the log, and survives a kill', async () => {
  const space = project(NUMBER_PROBLEM);
  const flood = `flood=seq 100000 | sed 's/.*/[TRACE] & &/' >&2; echo said >&2; echo 100000`;
  const { out } = await batch(space, 'p --seeds 1 --exec', flood);
  const trace = (await tracesOf(space.path(out))).flood;
  expect([trace[0], trace.at(-1), trace.length <= 512]).toEqual([[1, 1], [100_000, 100_000], true]);
  expect((await space.run(`log ${out} flood 1`)).stdout).toBe('said\n');

  const knight = workspace({ 'spins.ts': knightStrategy('context.trace(9); context.trace(8); for (;;);') });
  const hangs = `hangs=printf '[TRACE] 1 9\\r\\n[TRACE] 2 8\\n[TRACE] 30 12\\n[TRACE] 40 13' >&2; sleep 600`;
  const killed = await batch(knight, 'red-knight ./spins.ts hangs --seeds 1 --budget 700ms --exec', hangs);
  expect(killed.rows.map(({ status }) => status)).toEqual(['timeout', 'timeout']);
  expect(await tracesOf(knight.path(killed.out))).toEqual({
    hangs: [
      [1, 9],
      [30, 12],
    ],
    './spins.ts': [[expect.any(Number), 9]],
  });
});
