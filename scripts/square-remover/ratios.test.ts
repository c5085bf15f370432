import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';

it('rates each case against 2014, counts a failure as 0, and skips other cases', () => {
  const run = mkdtempSync(join(tmpdir(), 'ratios-'));
  onTestFinished(() => rmSync(run, { recursive: true }));
  const rows = ['1,14,5,ok,30750', '3,8,5,ok,13404', '4,8,4,timeout,-1', '2,9,4,ok,99', '31,8,4,ok,99'];
  const lines = ['strategy,case,n,colors,status,score,budget', ...rows.map((row) => `mine,${row},3000`)];
  writeFileSync(join(run, 'results.csv'), `${lines.join('\n')}\n`);
  const args = ['--import', 'tsx', 'scripts/square-remover/ratios.ts', run];
  const { stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stdout).toContain('| mine | 3 s | all | 3 | 1.000 | 0.000 (seed 4) |');
  expect(stdout).toContain('| mine | 3 s | 5 colours | 2 | 1.500 | 1.000 (seed 3) |');
});
