// Learns SquareRemover's weights: npx tsx scripts/square-remover/train.ts --help
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { Piscina } from 'piscina';
import yargs from 'yargs';
import { hideBin } from 'yargs/helpers';
import { packageFile } from '../../strategies/package-file.ts';
import { kernelFile } from '../../strategies/square-remover/kernel.ts';
import { describeClass, encodeWeights, loadWeights, type Weights } from '../../strategies/square-remover/weights.ts';
import { blend } from './blend.ts';
import type { Lesson } from './learn.ts';
import { SYLLABUS } from './syllabus.ts';

const TRAINING = packageFile('.stratbench', 'training');

const options = yargs(hideBin(process.argv))
  .scriptName('train.ts')
  .usage('Learns weights for SquareRemover. Started again, it keeps the sets that it has finished.')
  .options({
    out: { type: 'string', demandOption: true, describe: 'The weights file to write' },
    force: { type: 'boolean', default: false, describe: 'Replace that file if it exists' },
    checkpoints: { type: 'string', default: TRAINING, describe: 'The folder for finished sets' },
    n: { type: 'number', describe: 'Only the sets for this size' },
    colors: { type: 'number', describe: 'Only the sets for this number of colours' },
    rounds: { type: 'number', default: 2000, describe: 'Steps of learning for each set' },
    width: { type: 'number', default: 50, describe: 'Width of the beam that it learns from' },
    seed: { type: 'number', default: 1, describe: 'Chooses the training cases' },
    threads: { type: 'number', default: availableParallelism(), describe: 'Sets to learn at once' },
  })
  .check((given) => {
    const limits = {
      n: [8, 16],
      colors: [4, 6],
      rounds: [1, 1e6],
      width: [2, 2000],
      seed: [0, 1e9],
      threads: [1, 256],
    };
    for (const [name, [min, max]] of Object.entries(limits)) {
      const value = (given[name] as number | undefined) ?? min;
      if (!Number.isInteger(value) || value < min || value > max) {
        return `--${name} must be a whole number from ${min} to ${max}, got ${value}`;
      }
    }
    if (!existsSync(kernelFile())) return 'the kernel is not built; run `npm run build` first';
    return given.force || !existsSync(given.out) || `${given.out} exists; add --force to replace it`;
  })
  .strict()
  .version(false)
  .fail((message) => {
    console.error(`train.ts: ${message}`);
    process.exit(2);
  })
  .parseSync();

/** Threads do not inherit tsx's loader, so they get a bundle. */
async function bundleLearner(): Promise<string> {
  const outfile = join(TRAINING, 'learn.mjs');
  const banner = { js: "import { createRequire as make } from 'node:module'; const require = make(import.meta.url);" };
  const entryPoints = [packageFile('scripts', 'square-remover', 'learn.ts')];
  await build({ entryPoints, outfile, banner, bundle: true, platform: 'node', format: 'esm' });
  return outfile;
}

function writeWhole(path: string, sets: Weights[]): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.part`, encodeWeights(sets));
  renameSync(`${path}.part`, path);
}

const learner = await bundleLearner();
const code = createHash('sha256').update(readFileSync(learner)).update(readFileSync(kernelFile()));
const pool = new Piscina({ filename: learner, minThreads: options.threads, maxThreads: options.threads });

/** A finished set is stored under the hash of all that it depends on. */
async function learnOnce(lesson: Lesson): Promise<Weights> {
  const path = join(options.checkpoints, `${code.copy().update(JSON.stringify(lesson)).digest('hex')}.bin`);
  const wasDone = existsSync(path);
  if (!wasDone) writeWhole(path, [await pool.run(lesson)]);
  console.error(`${wasDone ? 'kept' : 'learned'} ${describeClass(lesson)}`);
  return loadWeights({ n: lesson.minN, colors: lesson.colors }, path);
}

const { n, colors, rounds, width, seed, out } = options;
const lessons = SYLLABUS.filter((boards) => colors === undefined || boards.colors === colors)
  .filter(({ minN, maxN }) => n === undefined || (minN <= n && n <= maxN))
  .map((boards) => ({ ...boards, rounds, width, seed }));
writeWhole(out, blend(await Promise.all(lessons.map(learnOnce))));
await pool.destroy();
console.error(`wrote ${out}`);
