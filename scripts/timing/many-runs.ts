// Makes `scratch` a project with 1,000 stored runs of 100 cases.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import seedrandom from 'seedrandom';
import { shortHash } from '../../bench/core/hash.ts';
import type { Manifest } from '../../bench/core/manifest.ts';
import type { Result } from '../../bench/core/result.ts';
import { readResults } from '../../bench/store/read-results.ts';
import { ResultsWriter } from '../../bench/store/write-results.ts';
import { cli, measure, scratch } from './measure.ts';

const RUNS = 1000;
export const RUN = 'run sum ./mine.ts --seeds 1-100 --threads 1';
const CONFIG = `
  import { defineConfig, defineProblem } from 'stratbench';
  export const sum = defineProblem({
    name: 'sum', better: 'higher', budgetMs: 20000,
    generate: (seed) => seed, parse: Number, format: String, features: (n) => ({ n }), formatAnswer: String,
    judge: (seed, answer) => ({ valid: true, score: seed + Number(answer) }),
  });
  export default defineConfig({ problems: [{ problem: sum }] });`;

export function edit(answer: number): void {
  const strategy = `export default defineStrategy(sum, { name: 'mine', solve: () => ${answer} });`;
  const imports = "import { defineStrategy } from 'stratbench'; import { sum } from './stratbench.config.ts';";
  writeFileSync(join(scratch, 'mine.ts'), `${imports}\n${strategy}`);
}

/** Copies a real run of two versions. In each copy the baseline stays, and the other is a new and worse version. */
async function multiply(original: string): Promise<void> {
  const manifest: Manifest = JSON.parse(readFileSync(join(original, 'manifest.json'), 'utf8'));
  const [own, baseline] = manifest.strategies;
  const results: Result[] = [];
  await readResults(join(original, 'results.csv'), (result) => results.push(result));
  const random = seedrandom('history');
  for (let count = 3; count <= RUNS; count++) {
    const folder = join(scratch, 'runs', `copy-${count}`);
    const version = shortHash(String(count));
    mkdirSync(folder);
    cpSync(original, folder, { recursive: true });
    const startedAt = new Date(Date.parse(manifest.startedAt) + count).toISOString();
    const shortNames = { [baseline.version]: 'v1', [version]: `v${count}` };
    const strategies = [{ ...own, version, code: version, ownCode: version }, baseline];
    writeFileSync(
      join(folder, 'manifest.json'),
      JSON.stringify({ ...manifest, startedAt, strategies, shortNames }, null, 2),
    );
    new ResultsWriter(join(folder, 'results.csv')).append(
      results.map((result) =>
        result.version === own.version ? { ...result, version, score: 500 * random() } : result,
      ),
    );
  }
}

export async function makeManyRuns(): Promise<void> {
  writeFileSync(join(scratch, 'stratbench.config.ts'), CONFIG);
  edit(1000);
  await measure(cli(RUN));
  edit(1);
  await measure(cli(`${RUN} --against best --out runs/second`));
  await multiply(join(scratch, 'runs', 'second'));
}
