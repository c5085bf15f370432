// Runs the notebooks on any results: builds each into one HTML file, or serves them for editing.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Cell, Notebook } from '@observablehq/notebook-kit';
import { config, observable } from '@observablehq/notebook-kit/vite';
import { globSync } from 'tinyglobby';
import { type Alias, build, createServer, type InlineConfig, type Plugin, type PluginOption } from 'vite';
import { viteSingleFile } from 'vite-plugin-singlefile';
import yargs from 'yargs';
import { printableLines } from '../../bench/core/printable.ts';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { packageFile } from '../../strategies/package-file.ts';
import { loadRuns, type Runs } from './runs.ts';

const FOLDER = packageFile('notebooks');
const RUNS_MODULE = 'virtual:runs';
const NETWORK_MODULE = '\0network.cjs';
const NO_NETWORK = 'These notebooks run offline: install this library with npm, and import it by name.';
const BUILT_MARK = '<meta name="generator" content="Observable Notebook Kit';

/** Gives the notebooks their data as a module, since Notebook Kit's own data loaders don't run on Node 20. */
function runsModule(runs: Runs): Plugin {
  // With `<` escaped, no label can end the script element that the data is put into.
  const text = JSON.stringify(JSON.stringify(runs)).replaceAll('<', '\\u003c');
  return {
    name: 'stratbench-runs',
    resolveId: (id) => (id === RUNS_MODULE ? `\0${id}` : undefined),
    load: (id) => (id === `\0${RUNS_MODULE}` ? `export const { batches, studies } = JSON.parse(${text});` : undefined),
  };
}

/**
 * Notebook Kit's built-in libraries are imported from the network, and in a single file those imports would all run at
 * once. In their place stands a module that says so, if a cell does ask for one.
 */
const offline: Plugin = {
  name: 'stratbench-offline',
  enforce: 'pre',
  resolveId: (id) => (/^(https?|npm|jsr):/.test(id) ? NETWORK_MODULE : undefined),
  load(id) {
    if (id === NETWORK_MODULE) return `module.exports = {}; throw new Error('${NO_NETWORK}');`;
    // This style sheet only imports one from the network; the page's template has the installed one.
    return id.endsWith('/runtime/stdlib/inputs.css') ? '' : undefined;
  },
};

/** Notebook Kit's highlighter throws on a pinned JavaScript cell, which reads and runs the same as TypeScript. */
function withoutPinnedJavaScript(notebook: Notebook): Notebook {
  const cells = notebook.cells.map(
    (cell): Cell => (cell.pinned && cell.mode === 'js' ? { ...cell, mode: 'ts' } : cell),
  );
  return { ...notebook, cells };
}

function viteConfig(runs: Runs, ...plugins: PluginOption[]): InlineConfig {
  const aliases = config().resolve?.alias as Alias[];
  return {
    resolve: { alias: aliases.filter(({ find }) => String(find).includes('observable:')) },
    appType: 'mpa',
    root: FOLDER,
    configFile: false,
    logLevel: 'warn',
    plugins: [
      observable({ template: join(FOLDER, 'page.tmpl'), transformNotebook: withoutPinnedJavaScript }),
      runsModule(runs),
      offline,
      ...plugins,
    ],
  };
}

async function buildAll(notebooks: string[], runs: Runs, outDir: string): Promise<void> {
  const taken = notebooks
    .map((name) => join(outDir, name))
    .find((file) => existsSync(file) && !readFileSync(file, 'utf8').includes(BUILT_MARK));
  if (taken !== undefined) throw new InputError(`${taken} is not a built notebook; choose another --out`);
  for (const name of notebooks) {
    const options = {
      outDir,
      emptyOutDir: false,
      modulePreload: false,
      rolldownOptions: { input: join(FOLDER, name), checks: { bundlerTimings: false } },
    };
    await build({ ...viteConfig(runs, viteSingleFile()), build: options });
    console.log(pathToFileURL(join(outDir, name)).href);
  }
}

async function serve(notebooks: string[], runs: Runs): Promise<void> {
  const server = await (await createServer(viteConfig(runs))).listen();
  for (const name of notebooks) console.log(`${server.resolvedUrls?.local[0]}${name}`);
  console.error('Save a notebook to see it run again. Ctrl-C ends the server.');
}

const args = yargs(process.argv.slice(2))
  .scriptName('npm run notebooks --')
  .usage('$0 [runs..]', 'Run the notebooks on runs, folders of runs or results.csv files (default: runs/reference)')
  .options({
    runs: { type: 'string', array: true, hidden: true },
    out: { type: 'string', requiresArg: true, describe: 'The folder for the pages (default: notebooks/dist)' },
    serve: {
      type: 'boolean',
      conflicts: 'out',
      describe: 'Serve them on this machine, and run one again when it is saved',
    },
    better: { choices: ['higher', 'lower'] as const, describe: 'For a CSV file with no manifest beside it' },
  })
  .version(false)
  .strict()
  .parseSync();

try {
  // npm runs a script in the package's folder, and tells where the user was.
  const typed = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);
  const paths = args.runs?.map(typed) ?? [packageFile('runs/reference')].filter((folder) => existsSync(folder));
  const runs = await loadRuns(paths, args.better);
  const notebooks = globSync('*.html', { cwd: FOLDER }).sort();
  if (args.serve) await serve(notebooks, runs);
  else await buildAll(notebooks, runs, args.out === undefined ? join(FOLDER, 'dist') : typed(args.out));
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(`notebooks: ${printableLines(messageOf(error))}`);
  process.exitCode = 2;
}
