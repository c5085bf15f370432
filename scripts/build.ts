// Builds dist/: the WebAssembly kernels, the Node bundles, the browser bundles, their notices, the types and
// the code hashes.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { build, type Metafile } from 'esbuild';
import { globSync } from 'tinyglobby';
import { codeHashes } from './code-hashes.ts';
import { noticesOf } from './notices.ts';

const NOT_SHIPPED = ['**/*.test.ts', '**/*.fixture.ts', '**/*.md'];

function hashFiles(patterns: string[]): string {
  const hash = createHash('sha256');
  for (const file of globSync(patterns, { ignore: NOT_SHIPPED }).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}

/** Compiles strategies/<problem>/kernel/ by its asconfig.json, unless its sources are as they were. */
async function buildKernel(config: string): Promise<void> {
  const folder = dirname(config);
  const output = `dist/kernels/${basename(dirname(folder))}.wasm`;
  const stamp = `${output}.hash`;
  const hash = hashFiles([`${folder}/**`]);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return;
  const { default: asc } = await import('assemblyscript/asc');
  const { error } = await asc.main([`${folder}/index.ts`, '--config', config, '--outFile', output], process);
  if (error) throw error;
  writeFileSync(stamp, hash);
}

async function buildNodeBundles(): Promise<Metafile> {
  rmSync('dist/chunks', { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: {
      index: 'bench/index.ts',
      ...Object.fromEntries(globSync('bench/**/*.main.ts').map((file) => [basename(file, '.main.ts'), file])),
    },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    metafile: true,
    splitting: true,
    platform: 'node',
    format: 'esm',
    target: 'node20.19',
    // These find files of their own at run time, so they are among the package's `dependencies`. All others are
    // bundled, which shortens every start.
    external: ['piscina', 'esbuild', 'bullmq', 'ioredis', 'systeminformation'],
    // yargs lays out the help on every start, and later versions of this load Unicode tables that take 20 ms.
    alias: { 'string-width': 'string-width-4' },
    banner: {
      js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url);",
    },
    logLevel: 'warning',
  });
  for (const bin of globSync('dist/cli.js')) chmodSync(bin, 0o755);
  return metafile;
}

/** A page is mailed alone, so each script has its own notices to go with it. */
async function buildPages(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: globSync('{bench,problems}/**/*.page.ts'),
    outdir: 'dist/pages',
    outbase: '.',
    bundle: true,
    metafile: true,
    minify: true,
    format: 'iife',
    logLevel: 'warning',
  });
  for (const [file, output] of Object.entries(metafile.outputs)) {
    if (file.endsWith('.js')) writeFileSync(file.replace(/js$/, 'txt'), noticesOf([output]));
  }
  return metafile;
}

function buildTypes(): void {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'tsconfig.types.json'], {
    stdio: 'inherit',
  });
  // The declarations name Node's own types, which a user's project may not load by itself.
  const entry = 'dist/types/bench/index.d.ts';
  writeFileSync(entry, `/// <reference types="node" />\n${readFileSync(entry, 'utf8')}`);
}

/** `stratbench/browser`, which the notebooks import. */
async function buildBrowserApi(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: ['bench/pages/report/browser.ts'],
    outdir: 'dist',
    bundle: true,
    metafile: true,
    minify: true,
    format: 'esm',
    logLevel: 'warning',
  });
  return metafile;
}

mkdirSync('dist/kernels', { recursive: true });
for (const config of globSync('strategies/*/kernel/asconfig.json')) await buildKernel(config);
const bundles = await Promise.all([buildNodeBundles(), buildPages(), buildBrowserApi()]);
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', noticesOf(bundles.flatMap(({ outputs }) => Object.values(outputs))));
buildTypes();
writeFileSync('dist/code-hashes.json', JSON.stringify(await codeHashes()));
