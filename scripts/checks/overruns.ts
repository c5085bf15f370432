// Plays the timed solvers at mixed budgets with every core busy, and counts the jobs that passed their budget.
// Halfway through, a spinning process a core starts and stops every few seconds, so games slow down in mid-play.
// Usage: npx tsx scripts/checks/overruns.ts
import { spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { readResults } from '../../bench/store/read-results.ts';
import { cli, measure, scratch } from '../timing/measure.ts';

const BATCHES = [
  'square-remover beam --seeds 8001-8020 --budget 100ms,250ms,500ms,1s,2s',
  'chameleon beam --seeds 8001-8010 --n 5..100 --budget 100ms,300ms,1s',
];
const SPIN = 'const end = Date.now() + 1300; while (Date.now() < end);';
const SPIN_EVERY_MS = 3000;

async function count(batch: string, load: string): Promise<void> {
  const out = `${batch.split(' ')[0]}-${load.replaceAll(' ', '-')}`;
  await measure(cli(`run ${batch} --out ${out}`));
  let [jobs, overruns, fullest] = [0, 0, 0];
  await readResults(join(scratch, out, 'results.csv'), ({ status, ms = 0, budget = 0 }) => {
    jobs++;
    if (status !== 'ok' || ms > budget) overruns++;
    fullest = Math.max(fullest, ms / budget);
  });
  console.log(`| \`${batch}\` | ${load} | ${jobs} | ${overruns} | ${(100 * fullest).toFixed(1)}% |`);
}

console.log('| Batch | Load | Jobs | Overruns or failures | Most of a budget used |\n|---|---|---|---|---|');
for (const batch of BATCHES) await count(batch, 'steady');
const disturbing = setInterval(() => {
  for (let core = 0; core < availableParallelism(); core++) spawn(process.execPath, ['-e', SPIN]);
}, SPIN_EVERY_MS);
for (const batch of BATCHES) await count(batch, 'in bursts');
clearInterval(disturbing);
