import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, Plugin } from 'esbuild';
import { EXIT_BAD_INPUT, InputError, messageOf } from '../../../problems/input-error.ts';
import { shortHash } from '../../core/hash.ts';
import * as api from '../api.ts';
import { API_KEY, BUNDLE_FILE, type Exports, importSnapshot, type Snapshot, sourceFiles } from './snapshot.ts';

let callers = 0;
let ownWrite: typeof process.stdout.write;

/** Runs users' code in this process. What it prints meanwhile goes to stderr, since stdout is for results. */
export async function withoutStdout<Value>(work: () => Promise<Value>): Promise<Value> {
  if (callers++ === 0) {
    ownWrite = process.stdout.write;
    process.stdout.write = process.stderr.write.bind(process.stderr);
  }
  try {
    return await work();
  } finally {
    if (--callers === 0) process.stdout.write = ownWrite;
  }
}

/** Serves `import ... from 'stratbench'`. Unused names are shaken out, so a growing API leaves hashes as they are. */
const apiPlugin: Plugin = {
  name: 'stratbench',
  setup(build) {
    build.onResolve({ filter: /^stratbench$/ }, ({ path }) => ({ path, namespace: 'api' }));
    build.onLoad({ filter: /./, namespace: 'api' }, () => ({
      contents: [
        `const lookUp = (name) => globalThis[Symbol.for('${API_KEY}')][name];`,
        ...Object.keys(api).map((name) => `export const ${name} = /* @__PURE__ */ lookUp('${name}');`),
      ].join('\n'),
    }));
  },
};

/** Bundles a TypeScript or JavaScript file with all that it imports. Comments and layout don't change the id. */
async function compile(file: string): Promise<Snapshot> {
  const { build, formatMessages } = await import('esbuild');
  const folder = dirname(file);
  const { outputFiles, metafile } = await build({
    entryPoints: [file],
    absWorkingDir: folder,
    outfile: BUNDLE_FILE,
    write: false,
    bundle: true,
    metafile: true,
    platform: 'node',
    format: 'esm',
    minifyWhitespace: true,
    legalComments: 'none',
    sourcemap: 'inline',
    sourcesContent: false,
    sourceRoot: `${pathToFileURL(folder)}/`,
    loader: { '.wasm': 'binary', '.bin': 'binary' },
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(file).href),
      'import.meta.filename': JSON.stringify(file),
      'import.meta.dirname': JSON.stringify(folder),
      __filename: JSON.stringify(file),
      __dirname: JSON.stringify(folder),
    },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    plugins: [apiPlugin],
    logLevel: 'silent',
  }).catch(async ({ errors }: BuildFailure) => {
    throw new InputError((await formatMessages(errors, { kind: 'error' })).join('').trimEnd());
  });
  const bundle = outputFiles[0].text;
  const sources = Object.keys(metafile.inputs)
    .map((path) => resolve(folder, path))
    .filter((path) => !path.includes('node_modules', folder.length) && existsSync(path));
  return {
    id: shortHash(bundle.slice(0, bundle.lastIndexOf('//# sourceMappingURL'))),
    files: { [BUNDLE_FILE]: bundle, ...sourceFiles(new Map(sources.map((path) => [path, readFileSync(path)]))) },
  };
}

/** Takes a snapshot of a user's module and imports it. Whatever goes wrong in it is an `InputError`. */
export async function loadModule(file: string): Promise<{ snapshot: Snapshot; exports: Exports }> {
  if (!existsSync(file)) throw new InputError(`there is no file ${file}`);
  const explainExit = (): void => {
    console.error(`stratbench: cannot load ${file}: its top-level code exits, or awaits what never comes`);
    process.exitCode = EXIT_BAD_INPUT;
  };
  process.once('exit', explainExit);
  try {
    const snapshot = await compile(resolve(file));
    return { snapshot, exports: await withoutStdout(() => importSnapshot(snapshot)) };
  } catch (error) {
    throw new InputError(`cannot load ${file}: ${messageOf(error)}`);
  } finally {
    process.off('exit', explainExit);
  }
}
