import { expect, test } from 'vitest';
import { knightStrategy } from '../../cli/cli.fixture.ts';
import { describeWithRedis, farm } from './farm.fixture.ts';

describeWithRedis('a trace', () => {
  test('comes back through the queue, also from a job that was killed', async () => {
    const { space, worker, coordinator } = await farm({ 'spins.ts': knightStrategy('context.trace(7); for (;;);') });
    await worker('a', 'spins.ts');
    await coordinator('run red-knight ./spins.ts --seeds 1 --budget 500ms --out out').ended;
    expect(space.rows('out')).toMatchObject([{ status: 'timeout', host: 'a' }]);
    expect((await space.run('log out ./spins.ts 1 --print trace')).stdout).toMatch(/^ms,score\n[\d.]+,7\n$/);
  });
});
