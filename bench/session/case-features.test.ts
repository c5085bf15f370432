import { expect, test } from 'vitest';
import { ANY_CASE } from '../../problems/problem.ts';
import { workspace } from '../cli/cli.fixture.ts';
import { seedCase } from '../core/case.ts';
import { batch } from '../project/examples.fixture.ts';
import { commandProblem, rulesOf } from '../project/tools/command-problem.ts';
import { ExternalTools } from '../project/tools/external-tools.ts';
import { project } from '../project/tools/tools.fixture.ts';
import { featureFinder } from './case-features.ts';

test("features that a solver reports are found without waiting for its end, and the judge's too", () => {
  const { folder } = workspace();
  const rules = {
    generator: 'echo {seed}',
    judge: 'sh {answer}',
    features: ['N'],
    derived: { half: ({ N }) => N / 2 },
  };
  const problem = commandProblem({ name: 'p', better: 'higher', ...rules });
  const tools = new ExternalTools(problem.commands, folder);
  const setup = { problem: { ...problem, ...rulesOf(tools) }, tools };
  const command = `read s; if [ $s = 4 ]; then echo "[DATA] N = 40" >&2; sleep 600; fi; echo "echo Score = 1; echo [DATA] N = $s"`;
  const variant = { label: 'main', source: { kind: 'program', command, folder }, params: {}, budgetMs: 600_000 };
  const find = (terms, seed) => featureFinder(setup, variant, { choice: ANY_CASE }, terms)(seedCase(seed));
  expect([find(['half:2'], 4), find(['n=1..9'], 6), find([], 4)]).toEqual([{ N: 40, half: 20 }, { N: 6, half: 3 }, {}]);
});

test('a preset on such a feature holds in run, debug and solve', async () => {
  const command = 'read s; echo "[DATA] N = $s" >&2; echo Score = $X';
  const presets = [{ when: { N: [5, 9] }, params: { X: 70 } }];
  const space = project(`better: 'higher', generator: 'echo {seed}', judge: 'cat {answer}', features: ['N']`, '', {
    'best.json': JSON.stringify({ problem: 'p', strategy: 'main', command, params: { X: 1 }, presets }),
  });
  expect((await batch(space, 'p best.json --seeds 4-5')).rows.map(({ score }) => score)).toEqual(['1', '70']);
  expect((await space.run('debug p best.json --seed 5')).stdout).toBe('Score = 70\n');
  expect((await space.run('solve p --strategy best.json', { input: '5' })).stdout).toBe('Score = 70\n');
});
