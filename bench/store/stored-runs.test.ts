// The reference runs were stored by an earlier build, so they show that stored folders still open.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../strategies/package-file.ts';
import { workspace } from '../cli/cli.fixture.ts';
import { findCase, findJob } from './find-job.ts';
import { readResults } from './read-results.ts';

const REFERENCE = packageFile('runs/reference');
const having = (file) => readdirSync(REFERENCE).filter((name) => existsSync(join(REFERENCE, name, file)));

test.each(having('results.csv'))('%s can be shown', async (name) => {
  const { code, stdout } = await workspace().run(['show', join(REFERENCE, name)]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/square-remover|chameleon|red-knight|best-2014/)]);
});

test.each(having('answers.jsonl.gz'))("%s's first answers earn their stored scores", async (name) => {
  const folder = join(REFERENCE, name);
  const results = [];
  await readResults(join(folder, 'results.csv'), (result) => results.push(result));
  expect(results.length).toBeGreaterThan(0);
  for (const { strategy, case: caseName, score, input } of results.slice(0, 6)) {
    const { problem, loaded } = await findCase(folder, caseName);
    const { transcript } = await findJob(folder, { strategy, case: caseName });
    expect([loaded.input, problem.judge(loaded.puzzle, transcript.answer).score]).toEqual([input, score]);
  }
});
