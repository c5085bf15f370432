import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../cli/cli.fixture.ts';
import { describeWithRedis, expectWhole, farm, gated, says } from './farm.fixture.ts';
import { LOCK_MS } from './keys.ts';

const BATCH = 'run red-knight ./slow.ts direct --seeds 1-10 --budget 150s --out out';

/** Makes the coordinator's intervals tick thirty times as often once the file `hurry` exists. */
const HURRY = `const { existsSync } = require('node:fs'), every = setInterval;
  globalThis.setInterval = (tick, ms) => every(() => { for (let n = existsSync('hurry') ? 30 : 1; n--; ) tick() }, ms);`;

/** A run of ten cases of which three are recorded, while worker `a` is held up in the fourth. */
async function underWay(options) {
  const parts = await farm({ 'slow.ts': gated(3), 'hurry.cjs': HURRY }, options);
  const { space } = parts;
  const first = await parts.worker('a', 'slow.ts');
  const run = parts.coordinator(BATCH, { env: { NODE_OPTIONS: '--require ./hurry.cjs' } });
  const played = () => (existsSync(space.path('played')) ? space.read('played').length : 0);
  await until(() => space.rows('out').length === 6 && played() === 4);
  await until(async () => (await parts.finished()) === 0);
  return { ...parts, first, run, played };
}

async function kill({ child, ended }) {
  child.kill('SIGKILL');
  await ended;
}

/** Does at once what the server would do after ten seconds without a word from the worker. */
async function lapseLocks(redis) {
  for (const key of await redis.keys('*:lock')) {
    expect(await redis.pttl(key)).not.toBe(-1);
    await redis.del(key);
  }
}

function tearLastRow(space) {
  space.write('out/results.csv', space.read('out/results.csv').slice(0, -5));
  space.write('go', '');
}

const hostsOf = (space) => space.rows('out').map(({ host }) => host);

describeWithRedis('faults of a queue', () => {
  test("a killed worker's tasks are played by another", async () => {
    const { space, redis, worker, first, run } = await underWay();
    await kill(first);
    await lapseLocks(redis);
    space.write('go', '');
    await worker('b', 'slow.ts');
    expect((await run.ended).code).toBe(0);
    expectWhole(space.rows('out'), 20);
    expect(hostsOf(space).join('')).toBe('a'.repeat(6) + 'b'.repeat(14));
    expect(await redis.keys('*')).toEqual([]);
  });

  test('a worker that is stopped gives its tasks back; a server that is out of memory ends the run', async () => {
    const { redis, first, run } = await underWay();
    first.child.kill('SIGTERM');
    expect((await first.ended).code).toBe(0);
    expect(await redis.keys('*:active')).toEqual([]);
    expect(await redis.llen((await redis.keys('*:wait'))[0])).toBe(7);
    await says(run, 'Worker a has left');
    await redis.config('SET', 'maxmemory', '1');
    expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/refuses the run: OOM/) });
  });

  test('a task that is played twice is recorded once, and a long one keeps its lock', async () => {
    const { space, redis, worker, first, run, played } = await underWay();
    first.child.kill('SIGSTOP');
    await lapseLocks(redis);
    const second = await worker('b', 'slow.ts');
    await until(() => played() === 5);
    const [lock] = await redis.keys('*:lock');
    await redis.pexpire(lock, 1_000_000);
    await until(async () => (await redis.pttl(lock)) <= LOCK_MS);
    await until(async () => (await redis.llen((await redis.keys('*:active'))[0])) <= 1);
    expect(await redis.keys('*:lock')).toEqual([lock]);
    second.child.kill('SIGSTOP');
    space.write('go', '');
    first.child.kill('SIGCONT');
    await says(first, 'The server did not take case 4');
    second.child.kill('SIGCONT');
    expect((await run.ended).code).toBe(0);
    expect(played()).toBeGreaterThan(10);
    expectWhole(space.rows('out'), 20);
  });

  test('a killed coordinator keeps what the workers finished meanwhile', async () => {
    const { space, redis, first, run, played, finished } = await underWay();
    await kill(run);
    space.write('go', '');
    await until(async () => (await finished()) === 7);
    await kill(first);
    expect((await space.run('resume out')).code).toBe(0);
    expectWhole(space.rows('out'), 20);
    expect(played()).toBe(10);
    expect(await redis.keys('*')).toEqual([]);
  });

  test('Ctrl-C ends those whose server is gone, and another worker plays a torn case again whole', async () => {
    const { space, server, worker, first, run } = await underWay();
    await server.kill();
    await Promise.all([says(run, 'does not answer'), says(first, 'does not answer')]);
    for (const { child } of [first, run]) child.kill('SIGINT');
    expect(await Promise.all([first.ended, run.ended])).toMatchObject([{ code: 0 }, { code: 1 }]);
    tearLastRow(space);
    await server.restart();
    await worker('b', 'slow.ts');
    expect((await space.run('resume out')).code).toBe(0);
    expectWhole(space.rows('out'), 20);
    expect(hostsOf(space).filter((host) => host === 'a')).toHaveLength(4);
  });

  test.each([
    ['nothing', []],
    ['everything', ['--appendonly', 'yes', '--appendfsync', 'always']],
  ])('a run outlasts the restart of a server that saved %s', async (_, settings) => {
    const { space, server, redis, first, run } = await underWay({ settings });
    await server.kill();
    space.write('go', '');
    await server.restart();
    expect((await run.ended).code).toBe(0);
    expectWhole(space.rows('out'), 20);
    await says(first, 'is over');
    expect(await redis.keys('*')).toEqual([]);
  });

  test('when the server stays away the run ends, and resume finishes it here', async () => {
    const { space, server, first, run } = await underWay();
    await Promise.all([kill(first), server.kill()]);
    space.write('hurry', '');
    expect(await run.ended).toMatchObject({ code: 1, stderr: expect.stringMatching(/has not answered.*resume out/s) });
    tearLastRow(space);
    const resume = 'resume out --queue none';
    expect(await space.run('resume out')).toMatchObject({ code: 1, stderr: expect.stringContaining(resume) });
    expect((await space.run(resume)).code).toBe(0);
    expectWhole(space.rows('out'), 20);
    expect(hostsOf(space).filter((host) => host === 'a')).toHaveLength(4);
  });
});
