import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, build, formatMessages, type Plugin } from 'esbuild';
import { InputError } from '../../../problems/input-error.ts';
import { shortHash } from '../../core/hash.ts';
import * as api from '../api.ts';
import { API_KEY, BUNDLE_FILE, PLACE_KEY } from './snapshot.ts';

export interface Bundled {
  id: string;
  bundle: string;
  /** The files that it was made of. */
  inputs: string[];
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
export async function bundleModule(file: string): Promise<Bundled> {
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
      'import.meta.url': '__place.url',
      'import.meta.filename': '__place.filename',
      'import.meta.dirname': '__place.dirname',
      __filename: '__place.filename',
      __dirname: '__place.dirname',
    },
    banner: {
      js:
        "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url), " +
        `__place = globalThis[Symbol.for('${PLACE_KEY}')](import.meta.url);`,
    },
    plugins: [apiPlugin],
    logLevel: 'silent',
  }).catch(async ({ errors }: BuildFailure) => {
    throw new InputError((await formatMessages(errors, { kind: 'error' })).join('').trimEnd());
  });
  const bundle = outputFiles[0].text;
  const inputs = Object.keys(metafile.inputs)
    .map((path) => resolve(folder, path))
    .filter((path) => existsSync(path));
  return { id: shortHash(bundle.slice(0, bundle.lastIndexOf('//# sourceMappingURL'))), bundle, inputs };
}
