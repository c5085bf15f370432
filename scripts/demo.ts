// `npm start`: a batch of each problem, in about a minute on two cores.
import { spawnSync } from 'node:child_process';

const BATCHES = [
  'run square-remover --seeds 1-10 --budget 2s',
  'run chameleon --seeds 1-10 --n 20..40 --budget 2s',
  'run red-knight --seeds 1-2000',
];

for (const batch of BATCHES) {
  console.log(`\n$ stratbench ${batch}`);
  const { status } = spawnSync(process.execPath, ['dist/cli.js', ...batch.split(' ')], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
