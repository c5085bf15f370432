// Installs and builds, each only when needed: `npm ci` would empty node_modules under a running batch.
// It is plain JavaScript without dependencies because it runs before anything is installed.
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => (existsSync(path) ? statSync(path).mtimeMs : 0);
const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

if (changedAt('package-lock.json') > changedAt('node_modules/.package-lock.json')) {
  run('npm install --include=dev --ignore-scripts --no-save');
}

// The build writes the code hashes last.
const builtAt = changedAt('dist/code-hashes.json');
const sources = [
  'package-lock.json',
  'scripts/build.ts',
  'scripts/code-hashes.ts',
  ...['bench', 'problems', 'strategies'].flatMap(filesIn),
];
if (sources.some((path) => changedAt(path) > builtAt)) run('npm run --silent build');
