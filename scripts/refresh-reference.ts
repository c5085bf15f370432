// Plays the runs of runs/reference/ anew, on an idle machine. All of them take about 16 minutes on two cores.
// Usage: npx tsx scripts/refresh-reference.ts [name ...]
import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RUN_FILES } from '../bench/core/result.ts';
import { unknownName } from '../problems/input-error.ts';

const RUNS: Record<string, string> = {
  'square-remover': 'run square-remover beam --seeds 1-30',
  'square-remover-short': 'run square-remover --seeds 1-30 --budget 300ms,3s',
  'chameleon-noise-50': 'run chameleon --seeds 1-4 --n 100 --family noise --density 0.5',
  'chameleon-noise-10': 'run chameleon --seeds 1-4 --n 100 --family noise --density 0.1',
  chameleon: 'run chameleon --seeds 1-80 --n 5..100 --budget 1s',
  'red-knight': 'run red-knight --seeds 1-500',
  'tuning-square-remover': 'tune square-remover beam --work 100 --jobs 300 --threads 1',
};
/** Their answers would take megabytes of the package, and nobody replays them. */
const WITHOUT_ANSWERS = ['square-remover-short', 'tuning-square-remover'];

/** Where a run was made says nothing to those who get it with the package. */
function dropFolders(file: string): void {
  const manifest = JSON.parse(readFileSync(file, 'utf8'), (key, value) => (key === 'folder' ? undefined : value));
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
}

const asked = process.argv.slice(2);
for (const name of asked) if (!(name in RUNS)) throw unknownName('run', name, Object.keys(RUNS));
for (const name of asked.length > 0 ? asked : Object.keys(RUNS)) {
  // The old run stays until the new one is whole.
  const [draft, folder] = [join('runs', `new-${name}`), join('runs', 'reference', name)];
  rmSync(draft, { recursive: true, force: true });
  execFileSync(process.execPath, ['dist/cli.js', ...RUNS[name].split(' '), '--out', draft], { stdio: 'inherit' });
  if (WITHOUT_ANSWERS.includes(name)) rmSync(join(draft, RUN_FILES.answers));
  dropFolders(join(draft, RUN_FILES.manifest));
  rmSync(folder, { recursive: true, force: true });
  renameSync(draft, folder);
}
