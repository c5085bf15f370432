import { expect, test } from 'vitest';
import { packageFile } from '../../strategies/package-file.ts';
import { workspace } from '../cli/cli.fixture.ts';

test('a study is left out among other results, and refused alone', async () => {
  const study = packageFile('runs/reference/tuning-square-remover');
  const { run } = workspace({ 'a.csv': 'strategy,case,status,score\nmine,1,ok,5\n' });
  expect(await run(['show', 'a.csv', study, '--better', 'higher'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('mine'),
    stderr: expect.stringContaining('is a tuning study'),
  });
  expect((await run(['compare', study])).code).toBe(2);
});
