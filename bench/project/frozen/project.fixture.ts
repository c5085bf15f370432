import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';

/** The case is the seed, and the score is the answer. */
export function config(entry, settings = '') {
  return `import { commandProblem } from 'stratbench';
    export default { problems: [{ ${entry}, problem: commandProblem({ name: 'echo', better: 'higher', budgetMs: 60000,
      generator: 'sh gen.sh {seed}', judge: 'sh judge.sh {answer}', ${settings} }) }] };`;
}

/** A project in a subfolder, so that it can be moved and has an outside. */
export function project(entry, files = {}, settings = '') {
  const space = workspace();
  let home = 'project';
  const write = (name, content) => space.write(join(home, name), content);
  const all = { 'gen.sh': 'echo $1', 'judge.sh': 'echo "Score = $(cat $1)"', ...files };
  for (const [name, content] of Object.entries(all)) write(name, content.replaceAll('OUTSIDE', space.folder));
  write('stratbench.config.ts', config(entry.replaceAll('OUTSIDE', space.folder), settings));
  const within = (options) => ({ ...options, prefix: ['sh', '-c', `cd ${home} && exec "$@"`, 'sh'] });
  const start = (args, options) => space.start(args, within(options));
  let runs = 0;
  /** Plays a batch, and gives each strategy's version and scores. */
  const play = async (args = '', options = {}) => {
    const out = `runs/${++runs}`;
    const words = Array.isArray(args) ? args : args.split(' ').filter(Boolean);
    const seeds = words.includes('--seeds') ? [] : ['--seeds', '1-2'];
    const outcome = await start(['run', 'echo', ...words, ...seeds, '--threads', '1', '--out', out], options).ended;
    expect(outcome.code, outcome.stderr).toBe(0);
    const rows = space.rows(join(home, out));
    const part = (isOld) => {
      const own = rows.filter(({ strategy }) => strategy.includes('@') === isOld);
      return { version: own[0]?.version, scores: own.map(({ status, score }) => (status === 'ok' ? +score : status)) };
    };
    return {
      ...part(false),
      old: part(true),
      reused: Number(/Reused (\d+)/.exec(outcome.stderr)?.[1] ?? 0),
      out,
      ...outcome,
    };
  };
  const move = (name) => {
    renameSync(space.path(home), space.path(name));
    home = name;
  };
  const path = (...names) => space.path(home, ...names);
  const rows = (run) => space.rows(join(home, run));
  return { space, write, play, move, path, rows, start, run: (args, options) => start(args, options).ended };
}

export function cutToOneRow(file) {
  const lines = readFileSync(file, 'utf8').split('\n', 2);
  rmSync(file);
  return `${lines.join('\n')}\n`;
}
