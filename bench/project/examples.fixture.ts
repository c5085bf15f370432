import { cpSync } from 'node:fs';
import { expect } from 'vitest';
import { packageFile } from '../../strategies/package-file.ts';
import { workspace } from '../cli/cli.fixture.ts';

/** A workspace with a copy of one of the examples, and further files. */
export function example(name, files = {}) {
  const space = workspace();
  cpSync(packageFile('examples', name), space.folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) space.write(path, content);
  return space;
}

/** A config with the command problem `p`. Both arguments are source text. */
export function commandConfig(settings, entry = '') {
  return `import { commandProblem, defineConfig } from 'stratbench';
    export default defineConfig({ problems: [{ problem: commandProblem({ name: 'p', budgetMs: 60000, ${settings} }), ${entry} }] });`;
}

let runs = 0;

/** Runs a batch that must succeed, and returns its rows (also by strategy) and its leaderboard. */
export async function batch(space, args, ...more) {
  const out = `out${++runs}`;
  const outcome = await space.run(['run', ...args.split(' '), ...more, '--out', out]);
  expect(outcome.code, outcome.stderr).toBe(0);
  const rows = space.rows(out).sort((a, b) => a.case.localeCompare(b.case, 'en', { numeric: true }));
  const of = (label) => rows.filter(({ strategy }) => strategy === label);
  return { ...outcome, out, rows, of, board: space.rows(`${out}/leaderboard.csv`) };
}
