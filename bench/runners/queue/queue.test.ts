import { expect, test } from 'vitest';
import { knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';
import { describeWithRedis, expectWhole, farm, gated, says } from './farm.fixture.ts';

describeWithRedis('runs over a queue', () => {
  test('two runs share a server, give the results of this machine, and leave no keys', async () => {
    const { space, redis, worker, coordinator } = await farm();
    await Promise.all([worker('a'), worker('b')]);
    const batch = 'run red-knight direct bfs --seeds 1-60 --repeats 2 --work 100000';
    const endings = await Promise.all([
      coordinator(`${batch} --out one`).ended,
      coordinator(`${batch} --out two`).ended,
      space.run(`${batch} --threads 1 --out here`),
    ]);
    expect(endings).toMatchObject([{ code: 0 }, { code: 0 }, { code: 0 }]);
    const essence = (run) =>
      space
        .rows(run)
        .map(({ ms, cpu_ms, peak_mb, host, answer_at, answer_bytes, ...row }) => JSON.stringify(row))
        .sort();
    for (const run of ['one', 'two']) {
      expectWhole(space.rows(run), 240);
      expect(essence(run)).toEqual(essence('here'));
      expect(space.rows(run).filter(({ host }) => host !== 'a' && host !== 'b')).toEqual([]);
    }
    expect(await redis.keys('*')).toEqual([]);
  });

  test('it says that it waits for a worker; case files, failures and logs travel', async () => {
    const { space, worker, coordinator } = await farm({
      'bad.ts': knightStrategy('context.log("last words"); throw new Error("oops")'),
    });
    space.write('cases/first.txt', (await space.run('gen red-knight --seed 1')).stdout);
    const run = coordinator('run red-knight direct ./bad.ts --cases cases --budget 20s --out out');
    await says(run, 'No worker is playing this run');
    const home = workspace({ 'elsewhere/bad.ts': space.read('bad.ts') });
    await worker('late', 'elsewhere/bad.ts', { home });
    expect((await run.ended).code).toBe(0);
    expect(space.rows('out')).toMatchObject([
      { strategy: 'direct', case: 'first.txt', status: 'ok', host: 'late' },
      { strategy: './bad.ts', status: 'crash', score: '-1', host: 'late' },
    ]);
    expect((await space.run('log out ./bad.ts first.txt')).stdout).toContain('last words');
  });

  test('a run that stops at a clear winner leaves no keys', async () => {
    const { redis, worker, coordinator } = await farm({
      'worse.ts': knightStrategy('if (query.n % 5 > 0) throw new Error("no")'),
    });
    const lender = await worker('a', 'worse.ts');
    const { ended } = coordinator('run red-knight direct ./worse.ts --seeds 1-5000 --budget 20s --stop-when-clear');
    expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('clearly best') });
    await says(lender, 'is over');
    expect(await redis.keys('*')).toEqual([]);
  });

  test('Ctrl-C withdraws the run and frees the worker; resume finds the queue again', async () => {
    const { space, redis, worker, coordinator } = await farm({ 'slow.ts': gated(3) });
    await worker('a', 'slow.ts');
    const run = coordinator('run red-knight direct ./slow.ts --budget 100s --out out');
    await until(() => space.rows('out').length === 6);
    run.child.kill('SIGINT');
    expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringContaining('stratbench resume out') });
    expect(await redis.keys('*')).toEqual([]);
    // The worker's only thread would be held at the gate if it had not dropped that job.
    expect((await coordinator('run red-knight direct --budget 20s --out other').ended).code).toBe(0);
    space.write('go', '');
    expect((await space.run('resume out')).code).toBe(0);
    expectWhole(space.rows('out'), 20);
    expect(new Set(space.rows('out').map(({ host }) => host))).toEqual(new Set(['a']));
  });

  test('--against plays a timed baseline again beside the newcomer', async () => {
    const { space, worker, coordinator } = await farm();
    await Promise.all([worker('a'), space.run('run red-knight bfs --budget 20s --threads 1')]);
    expect((await coordinator('run red-knight direct --against bfs --budget 20s --out out').ended).code).toBe(0);
    expectWhole(space.rows('out'), 20);
  });

  test("a worker finds a program's earlier version in its own runs", async () => {
    const { space, worker, coordinator } = await farm({
      'stratbench.config.ts': `import { commandProblem } from 'stratbench';
        const problem = commandProblem({ name: 'echo', better: 'higher', budgetMs: 60000, generator: 'echo {seed}', scoredBy: 'solver' });
        export default { problems: [{ problem, programs: { sol: 'sh sol.sh' } }] };`,
      'sol.sh': 'echo "Score = 1" >&2',
    });
    await space.run('run echo --seeds 1 --threads 1');
    space.write('sol.sh', 'echo "Score = 2" >&2');
    await worker('a');
    const { code, stderr } = await coordinator('run echo --against previous --seeds 2 --out out').ended;
    expect([code, space.rows('out').map(({ host, score }) => host + score)], stderr).toEqual([0, ['a2', 'a1']]);
  });

  test('a run abandoned long ago is removed by the next', async () => {
    const { redis, worker, coordinator } = await farm();
    const killed = coordinator('run red-knight direct --out old');
    await until(async () => (await redis.keys('stratbench:*:wait')).length > 0);
    killed.child.kill('SIGKILL');
    await killed.ended;
    await redis.hset('stratbench:runs', (await redis.hkeys('stratbench:runs'))[0], 'coordinator 0');
    await worker('a');
    expect((await coordinator('run red-knight direct --out new').ended).code).toBe(0);
    expect(await redis.keys('*')).toEqual([]);
  });
});
