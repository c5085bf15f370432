// Hashes the compiled code of each built-in problem, each built-in strategy and each name of the API, with the kernels
// and weights that it loads. Results record these, so that those of different code are never merged.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { globSync } from 'tinyglobby';
import { shortHash } from '../bench/core/hash.ts';
import type { CodeHashes } from '../bench/project/code/built-in.ts';
import * as api from '../strategies/api.ts';
import { registry } from '../strategies/registry.ts';

/** Of the modules that `contents` imports, only those count that leave code in the bundle. */
export async function hashOf(contents: string, resolveDir = '.'): Promise<string> {
  const { outputFiles, metafile } = await build({
    stdin: { contents, resolveDir, loader: 'ts' },
    bundle: true,
    write: false,
    metafile: true,
    minifyWhitespace: true,
    legalComments: 'none',
    platform: 'node',
    format: 'esm',
    logLevel: 'warning',
  });
  const [{ text }] = outputFiles;
  const used = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(([, input]) => input.bytesInOutput > 0);
  const problems = registry
    .map(({ problem }) => problem.name)
    .filter((name) => used.some(([path]) => path.startsWith(`strategies/${name}/`)));
  const data = problems
    .flatMap((name) => globSync([`dist/kernels/${name}*.wasm`, `strategies/${name}/**/*.bin`]))
    .filter((file) => text.includes(basename(file)))
    .sort();
  return shortHash([text, ...data.map((file) => shortHash(readFileSync(file)))].join());
}

async function hashesOf(modules: [key: string, contents: string][]): Promise<Record<string, string>> {
  return Object.fromEntries(await Promise.all(modules.map(async ([key, contents]) => [key, await hashOf(contents)])));
}

/** The module that declares a name of the API, so that the others' code stays out of its hash. */
function moduleOf(name: string, sources: Map<string, string>): string {
  const declaration = new RegExp(`^export (const|class|(async )?function\\*?) ${name}\\b`, 'm');
  const found = [...sources].filter(([, text]) => declaration.test(text));
  return found.length === 1 ? found[0][0] : 'strategies/api.ts';
}

export async function codeHashes(): Promise<CodeHashes> {
  const files = globSync('{problems,strategies}/**/*.ts', { ignore: ['**/{kernel,starters,replay}/**', '**/*.*.ts'] });
  const sources = new Map(files.map((file) => [file, readFileSync(file, 'utf8')]));
  const [problems, strategies, names, { context }] = await Promise.all([
    hashesOf(registry.map(({ problem: { name } }) => [name, `export * from './problems/${name}/index.ts'`])),
    hashesOf(
      registry.flatMap(({ problem, strategies }) =>
        strategies.map(({ name }): [string, string] => [
          `${problem.name}/${name}`,
          `export * from './strategies/${problem.name}/${name}.ts'`,
        ]),
      ),
    ),
    hashesOf(Object.keys(api).map((name) => [name, `export { ${name} } from './${moduleOf(name, sources)}'`])),
    hashesOf([['context', "export { startContext } from './strategies/play.ts'"]]),
  ]);
  return { problems, strategies, api: names, context };
}
