import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { contextFor } from '../../strategies/play.ts';
import { beam } from '../../strategies/square-remover/beam.ts';
import { caseOf, scoreOf } from '../../strategies/square-remover/boards.fixture.ts';
import { loadWeights } from '../../strategies/square-remover/weights.ts';
import learn from './learn.ts';

const FOLDER = mkdtempSync(join(tmpdir(), 'train-'));
const PUZZLE = caseOf(8, 5, 7);

afterAll(() => rmSync(FOLDER, { recursive: true }));

function train(name, ...flags) {
  const out = join(FOLDER, name);
  const common = ['--out', out, '--checkpoints', FOLDER, '--n', '8', '--colors', '5', '--threads', '1', ...flags];
  const args = ['--import', 'tsx', 'scripts/square-remover/train.ts', ...common];
  return { out, ...spawnSync(process.execPath, args, { encoding: 'utf8' }) };
}

function scoreWith(weights) {
  const context = contextFor(beam, { budgetMs: 1e5, work: 5000, params: { width: 30, weights } });
  return scoreOf(PUZZLE, beam.solve(PUZZLE, context));
}

it('learns to play better, repeats exactly, resumes, and overwrites nothing', () => {
  const [untrained, trained] = [train('1.bin', '--rounds', '1'), train('80.bin', '--rounds', '80')];
  expect(trained.stderr).toContain('learned N 8 with 5 colours');
  expect(scoreWith(trained.out)).toBeGreaterThan(1.03 * scoreWith(untrained.out));

  const lesson = { colors: 5, minN: 8, maxN: 8, seed: 1, rounds: 80, width: 50 };
  expect(learn(lesson)).toEqual(loadWeights(PUZZLE, trained.out));

  const resumed = train('again.bin', '--rounds', '80');
  expect(resumed.stderr).toContain('kept N 8 with 5 colours');
  expect(readFileSync(resumed.out).equals(readFileSync(trained.out))).toBe(true);
  expect(train('80.bin')).toMatchObject({ status: 2, stderr: expect.stringContaining('add --force') });
});
