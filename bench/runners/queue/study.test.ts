import { expect, test } from 'vitest';
import { knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';
import { describeWithRedis, expectWhole, farm } from './farm.fixture.ts';

const TUNABLE = knightStrategy(
  'while (fs.existsSync("hold")) sleep(10); sleep(20)',
  '{ weight: real(0, 1, { default: 0.5 }) }',
);
const STUDY = 'tune red-knight ./mine.ts --jobs 120 --budget 100s --out out';

describeWithRedis('a study over a queue', () => {
  test('every case meets one host, also after a kill that tore a row, and no keys stay', async () => {
    const { space, redis, worker, coordinator } = await farm({ 'mine.ts': TUNABLE });
    const first = await worker('a', 'mine.ts');
    const study = coordinator(STUDY);
    await until(() => space.rows('out').length > 0);
    space.write('hold', '');
    for (const { child, ended } of [study, first]) {
      child.kill('SIGKILL');
      await ended;
    }
    space.write('out/results.csv', space.read('out/results.csv').slice(0, -5));
    await redis.flushall();

    const home = workspace({ 'mine.ts': TUNABLE });
    await Promise.all([worker('b', 'mine.ts', { home }), worker('c', 'mine.ts', { home })]);
    expect(await space.run('resume out')).toMatchObject({ code: 0 });
    const rows = space.rows('out');
    expect(rows.length).toBeGreaterThan(40);
    expectWhole(rows, rows.length);
    expect(JSON.parse(space.read('out/best.json')).params).toHaveProperty('weight');
    expect(await redis.keys('*')).toEqual([]);
  });
});
