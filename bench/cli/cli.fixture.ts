// Drives the built command line in a folder of its own, as a user would.

import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { packageFile } from '../../strategies/package-file.ts';
import { csvRecords } from '../store/read-csv.ts';

export const CLI = packageFile('dist/cli.js');

/** Waits until `condition` holds. The test's own timeout ends the wait. */
export async function until(condition) {
  while (!(await condition())) await setTimeout(20);
}

export function isAlive(pid) {
  try {
    process.kill(Number(pid), 0);
    return !existsSync('/proc') || !/\) Z /.test(readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** A red-knight strategy file that runs `body` (which sees `query` and `context`) and then answers rightly. */
export function knightStrategy(body = '', params = '{}') {
  return `
    import * as fs from 'node:fs';
    import { defineStrategy, integer, real, RedKnightState, redKnight } from 'stratbench';
    const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    export default defineStrategy(redKnight, { name: 'mine', params: ${params}, async solve(query, context) {
      ${body};
      const state = new RedKnightState(query);
      if (state.evaluate() === -Infinity) return null;
      const path = [];
      while (!state.isDone()) {
        path.push(state.moves().find((move) => { const next = state.copy(); next.apply(move); return next.evaluate() > state.evaluate(); }));
        state.apply(path.at(-1));
      }
      return path;
    } });`;
}

/** A new folder with these files. It goes, with the processes started in it, when the test ends. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'stratbench-test-'));
  const children = [];
  onTestFinished(async () => {
    for (const { child } of children) child.kill('SIGKILL');
    await Promise.all(children.map(({ ended }) => ended));
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  const path = (...names) => join(folder, ...names);
  const read = (name) => readFileSync(path(name), 'utf8');
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  /** `args` is a list, or a text to split at spaces. `prefix` is a command that wraps the process. */
  const start = (args, { input, env, prefix = [] } = {}) => {
    const [program, ...words] = [...prefix, process.execPath, CLI, ...(Array.isArray(args) ? args : args.split(' '))];
    // Reading extra certificates trebles the time that Node takes to start.
    const variables = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env };
    const child = spawn(program, words, { cwd: folder, env: variables });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    child.stdin.on('error', () => {});
    if (input !== undefined) child.stdin.end(input);
    const ended = new Promise((resolve) => child.on('close', (code) => resolve({ code, ...output })));
    children.push({ child, ended });
    return { child, output, ended };
  };
  /** The whole rows of a CSV file, or of a run's results.csv. */
  const rows = (name) => {
    const file = name.endsWith('.csv') ? name : join(name, 'results.csv');
    const text = existsSync(path(file)) ? read(file) : '';
    return csvRecords(text.slice(0, text.lastIndexOf('\n') + 1));
  };

  for (const [name, content] of Object.entries(files)) write(name, content);
  return { folder, path, read, write, rows, start, run: (args, options) => start(args, options).ended };
}
