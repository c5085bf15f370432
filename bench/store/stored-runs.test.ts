import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../strategies/package-file.ts';
import { workspace } from '../cli/cli.fixture.ts';
import { findCase, findJob } from './find-job.ts';
import { readResults } from './read-results.ts';

const REFERENCE = packageFile('runs/reference');
const FORMAT_1 = packageFile('fixtures/format-1');
const having = (file) =>
  [REFERENCE, join(FORMAT_1, 'runs')]
    .flatMap((folder) => readdirSync(folder).map((name) => [name, join(folder, name)]))
    .filter(([, folder]) => existsSync(join(folder, file)));

test.each(having('results.csv'))('%s can be shown', async (_, folder) => {
  const { code, stdout } = await workspace().run(['show', folder]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/square-remover|chameleon|red-knight|best-2014|tour/)]);
});

test.each(having('answers.jsonl.gz'))("%s's first answers earn their stored scores", async (_, folder) => {
  const results = [];
  await readResults(join(folder, 'results.csv'), (result) => results.push(result));
  expect(results.length).toBeGreaterThan(0);
  for (const { strategy, case: caseName, score, input } of results.slice(0, 6)) {
    const { problem, loaded } = await findCase(folder, caseName);
    const { transcript } = await findJob(folder, { strategy, case: caseName });
    expect([loaded.input, problem.judge(loaded.puzzle, transcript.answer).score]).toEqual([input, score]);
  }
});

describe('a project of format 1', () => {
  /** A copy of it, as if its runs had been made there. */
  function project() {
    const space = workspace();
    cpSync(FORMAT_1, space.folder, { recursive: true });
    for (const name of readdirSync(space.path('runs'))) {
      const file = `runs/${name}/manifest.json`;
      space.write(file, space.read(file).replaceAll('/home/user/project', space.folder));
    }
    return space;
  }
  const scores = (rows) => rows.map((row) => `${row.strategy} ${row.case} ${row.score}`).sort();

  test('an interrupted batch resumes to the scores that the release would have recorded', async () => {
    const space = project();
    expect((await space.run('resume runs/interrupted')).code).toBe(0);
    expect(space.rows('runs/interrupted')).toHaveLength(12);
    const means = space.rows('runs/interrupted/leaderboard.csv').map((row) => Number(row.mean_score));
    expect(means).toEqual([5.388525403934541, 5.710734027110227]);
  });

  test("a program's run resumes", async () => {
    const space = project();
    const whole = space.rows('runs/program');
    space.write('runs/program/results.csv', `${space.read('runs/program/results.csv').split('\n', 3).join('\n')}\n`);
    expect((await space.run('resume runs/program')).code).toBe(0);
    expect(scores(space.rows('runs/program'))).toEqual(scores(whole));
  });

  test('a study is summed up, and its best.json plays', async () => {
    const space = project();
    expect((await space.run('resume runs/study')).stdout).toContain('19 trials, 40 jobs');
    expect((await space.run('run tour runs/study/best.json --seeds 1 --work 2 --out again')).code).toBe(0);
    expect(space.rows('again').map(({ status }) => status)).toEqual(['ok']);
  });
});
