import { expect, test } from 'vitest';
import { ANY_CASE } from '../../problems/problem.ts';
import { seedCase } from '../core/case.ts';
import { batch } from '../project/examples.fixture.ts';
import { setupOfRun } from '../project/setup.ts';
import { project } from '../project/tools/tools.fixture.ts';
import { featureFinder } from './case-features.ts';

test("features that a solver reports are found without waiting for its end, and the judge's too", async () => {
  const space = project(
    `better: 'higher', generator: 'echo {seed}', judge: 'sh {answer}', features: ['N'], derived: { half: ({ N }) => N / 2 }`,
    `programs: { main: 'sh main.sh' }`,
    {
      'main.sh': `read s; if [ $s = 4 ]; then echo "[DATA] N = 40" >&2; sleep 600; fi
        echo "echo Score = 1; echo [DATA] N = $s"`,
    },
  );
  const { out } = await batch(space, 'p --seeds 1 --budget 10m');
  const { problem, strategies } = JSON.parse(space.read(`${out}/manifest.json`));
  const context = { codeFolder: space.path(out, 'code'), choice: ANY_CASE };
  const setup = await setupOfRun(problem, context.codeFolder);
  const find = (terms, seed) => featureFinder(setup, strategies[0], context, terms)(seedCase(seed));
  expect([find(['half:2'], 4), find(['n=1..9'], 6), find([], 4)]).toEqual([{ N: 40, half: 20 }, { N: 6, half: 3 }, {}]);
});
