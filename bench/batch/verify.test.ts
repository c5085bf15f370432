import { cpSync, readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';
import { echoProject } from './day.fixture.ts';

/** A copy of the run in an empty folder, after its project has gone. */
function alone(project, run) {
  const reviewer = workspace();
  cpSync(project.path(run), reviewer.path('copy'), { recursive: true });
  for (const name of readdirSync(project.folder)) rmSync(project.path(name), { recursive: true });
  return reviewer;
}

test('a run copied alone is verified, and each altered row is named', async () => {
  const project = echoProject();
  project.edit('echo $((s == 5 ? 0 : 100 + s))');
  await project.ok('run echo --seeds 1-6 --work 3 --out out');
  const reviewer = alone(project, 'out');
  expect(await reviewer.run('verify copy')).toEqual({
    code: 0,
    stdout: '6 rows: 6 answers judged again, 5 jobs played again, and none differs.\n',
    stderr: expect.stringContaining('Running the judge and the strategies that copy holds'),
  });

  const altered = reviewer
    .read('copy/results.csv')
    .replace(',ok,102,', ',ok,103,')
    .replace(',ok,104,', ',crash,-1,')
    .replace(',invalid,-1,', ',ok,500,')
    .replace(/^main,6,.*\n/m, '');
  reviewer.write('copy/results.csv', altered);
  const { code, stdout } = await reviewer.run('verify copy --sample 0');
  expect([code, ...stdout.split('\n').slice(0, 4).sort()]).toEqual([
    1,
    'The run was finished, but results.csv lacks 1 row',
    'main on case 2: results.csv has 103, but the judge says 102',
    'main on case 4: results.csv has crash, but the job did not fail',
    'main on case 5: results.csv has 500, but the job failed: no score',
  ]);
});

test('a fixed-work job that does not repeat is named', async () => {
  const project = echoProject();
  project.edit('echo $$');
  await project.ok('run echo --seeds 1 --work 3 --out out');
  const { code, stdout } = await project.run('verify out');
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^main on case 1: .* playing it again gives \d+\n/)]);
});

test('a job is not held to repeat where a variable that it reads is another', async () => {
  const project = echoProject();
  project.edit('echo $BONUS');
  await project.run('run echo --seeds 1 --work 3 --out out', { env: { BONUS: '5' } });
  const { code, stdout } = await project.run('verify out', { env: { BONUS: '6' } });
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/1 answer judged again, 0 jobs.*\n.*No job of main .*BONUS/),
  ]);
});
