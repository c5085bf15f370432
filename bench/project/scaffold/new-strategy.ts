import { existsSync, readFileSync } from 'node:fs';
import { dirname, extname, isAbsolute, relative } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import type { Problem } from '../../../problems/problem.ts';
import { packageFile } from '../../../strategies/package-file.ts';
import { commandLine } from '../../process/shell.ts';
import { loadModule } from '../code/compile.ts';
import type { Config } from '../config.ts';
import { findSetup } from '../setup.ts';
import { createFile, literal } from './create-file.ts';

interface NewRequest {
  problem: string;
  file: string;
  config?: string;
  method?: keyof typeof METHODS;
}

/** The function of each method, and the outline that a user's problem gets for it. */
const METHODS = {
  beam: { call: 'beamSearch', outline: 'state.ts' },
  mcts: { call: 'treeSearch', outline: 'state.ts' },
  anneal: { call: 'annealing', outline: 'neighbourhood.ts' },
};

function explicit(path: string): string {
  return isAbsolute(path) || /^\.\.?\//.test(path) ? path : `./${path}`;
}

/** The lines by which a strategy's file gets a config's problem as `problem`. */
async function importLines(name: string, configFile: string, file: string): Promise<string> {
  // TypeScript takes a .js path for the .ts file without any setting, and so does the workbench.
  const from = literal(explicit(relative(dirname(file), configFile)).replace(/\.([cm]?)ts$/, '.$1js'));
  const { default: config, ...named } = (await loadModule(configFile)).exports;
  const { problems } = config as Config;
  const index = problems.findIndex(({ problem }) => problem.name === name);
  const exported = Object.keys(named).find((key) => named[key] === problems[index].problem);
  if (exported === undefined) return `import config from ${from};\n\nconst { problem } = config.problems[${index}];`;
  return `import { ${exported === 'problem' ? exported : `${exported} as problem`} } from ${from};`;
}

/** No answer suits every problem, so this one lacks the line that makes it. */
function outline(imports: string, { name }: Problem): string {
  return `import { defineStrategy, real } from 'stratbench';
${imports}

export default defineStrategy(problem, {
  name: 'mine',
  params: {
    noise: real(0, 1, { default: 0.1, about: 'An example: set it with ./mine.ts:noise=0.5, or let tune find it' }),
  },
  solve(puzzle, { params, random, deadline, log }) {
    log(\`noise is \${params.noise}, and the case begins \${problem.format(puzzle).slice(0, 40)}\`);
    // Make a first answer here.
    while (!deadline.expired()) {
      // Try a change, drawing on random.real() or random.below(count), and keep it if it is better.
      if (random.real() < params.noise) break;
    }
    throw new Error(${literal(`return your answer to ${name} here`)});
  },
});
`;
}

function methodOutline(imports: string, method: keyof typeof METHODS): string {
  const { call, outline: file } = METHODS[method];
  return readFileSync(packageFile('strategies/search/outlines', file), 'utf8')
    .replaceAll('beamSearch', call)
    .replace("import { problem } from './problem.ts';", () => imports);
}

/** Writes a problem's starter strategy, and returns what to tell the user. */
export async function newStrategy({ problem: name, file: typed, config, method }: NewRequest): Promise<string> {
  const file = extname(typed) === '' ? `${typed}.ts` : typed;
  if (!/[^/]\.m?ts$/.test(file))
    throw new InputError(`a starter is TypeScript, so its file must end in .ts; got ${typed}`);
  const { problem, record } = await findSetup(name, config);
  if (problem.tester) throw new InputError(`${name} is scored by its tester, which takes programs only: use --exec`);
  const isWhole = existsSync(packageFile('strategies', name, 'starter.ts'));
  let source: string;
  if (isWhole) {
    const starter = packageFile('strategies', name, method ? `starters/${method}.ts` : 'starter.ts');
    if (!existsSync(starter)) throw new InputError(`${name} has one right answer, so there is nothing to ${method}`);
    source = readFileSync(starter, 'utf8');
  } else {
    const imports = await importLines(name, record.config?.file ?? '', file);
    source = method ? methodOutline(imports, method) : outline(imports, problem);
  }
  createFile(
    file,
    source.replace("name: 'starter'", "name: 'mine'"),
    `name another, as in: stratbench new ${name} other.ts`,
  );
  const flags = [...(problem.budgetMs > 1000 ? ['--budget', '1s'] : []), ...(config ? ['--config', config] : [])];
  const next = commandLine(['npx', 'stratbench', 'run', name, explicit(file), ...flags]);
  return `Wrote ${file}. ${isWhole ? 'Play it' : 'Fill in its outline, and play it'} with:\n  ${next}`;
}
