// Installs the package as users do. All work is on a copy of the files as they are now, committed or not, so the
// checkout's dist/ and node_modules stay as the other tests need them.

import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageFile } from '../strategies/package-file.ts';
import { registry } from '../strategies/registry.ts';
import { csvRecords } from './store/read-csv.ts';

/** npm installs and builds the whole project for a git URL. */
const SLOW = 1_200_000;
const root = mkdtempSync(join(tmpdir(), 'stratbench-install-'));
const source = join(root, 'source');
// Under `npm test` or a git hook, these variables would point the commands back at the checkout.
const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(config_local_prefix|package_|lifecycle_)|GIT_|NODE_ENV$)/.test(name),
);
const env = {
  ...Object.fromEntries(inherited),
  npm_config_audit: 'false',
  npm_config_allow_git: 'all',
  npm_config_fund: 'false',
  npm_config_prefer_offline: 'true',
};

async function command(cwd, program, ...args) {
  return promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => stdout,
    ({ message, stdout }) => expect.fail(`${message}\n${stdout}`),
  );
}

async function projectWith(name, spec) {
  const folder = join(root, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  await command(folder, 'npm', 'install', spec);
  return folder;
}

/** Plays each problem's strongest strategy beside a user's. Returns a way to run further commands. */
async function expectToPlay(folder) {
  const stratbench = (...args) => command(folder, 'npx', '--no', 'stratbench', ...args);
  for (const { problem, strategies } of registry) {
    const file = `./${problem.name}.ts`;
    await stratbench('new', problem.name, file);
    await stratbench('run', problem.name, strategies[0].name, file, ...'--seeds 1 --work 5 --budget 100s'.split(' '));
  }
  const rows = readdirSync(join(folder, 'runs')).flatMap((run) =>
    csvRecords(readFileSync(join(folder, 'runs', run, 'results.csv'))),
  );
  expect(rows.map(({ status }) => status)).toEqual(Array(2 * registry.length).fill('ok'));
  return stratbench;
}

beforeAll(async () => {
  const left = ['.git', 'node_modules', 'dist', '.stratbench'].map((name) => packageFile(name));
  const isOwnRun = (path) => path.startsWith(packageFile('runs/')) && !path.startsWith(packageFile('runs/reference'));
  cpSync(packageFile(), source, { recursive: true, filter: (path) => !left.includes(path) && !isOwnRun(path) });
  const git = (...args) => command(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
  await git('init', '--quiet');
  await git('add', '.');
  await git('commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'The files as they are');
});

afterAll(() => rmSync(root, { recursive: true, force: true }), SLOW);

test('the tarball plays, scripts and has working types', { timeout: SLOW }, async () => {
  // The build only reads these.
  symlinkSync(realpathSync(packageFile('node_modules')), join(source, 'node_modules'));
  await command(source, 'npm', 'pack', '--pack-destination', root);
  const folder = await projectWith(
    'from tarball',
    join(
      root,
      readdirSync(root).find((name) => name.endsWith('.tgz')),
    ),
  );
  const stratbench = await expectToPlay(folder);
  const notices = readFileSync(join(folder, 'node_modules/stratbench/dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  expect(notices).toMatch(/@observablehq\/plot .*Permission to use.*yargs /s);

  const run = readdirSync(join(folder, 'runs')).find((name) => name.startsWith('red-knight'));
  await stratbench('replay', join('runs', run), './red-knight.ts', '--case', '1', '--out', 'replay.html');
  expect(existsSync(join(folder, 'replay.html'))).toBe(true);
  cpSync(join(folder, 'node_modules/stratbench/examples'), join(folder, 'examples'), { recursive: true });
  expect(await command(folder, 'node', 'examples/script/batch.mjs')).toMatch(
    /direct 1000000.*\d+ jobs on large boards/s,
  );

  await stratbench('init', 'atcoder', '--name', 'ahc');
  await stratbench('new', 'ahc', 'ahc.ts');
  // Were the types lost, everything would be `any`, and this expected error would be missing.
  const wrong = "import { redKnight } from 'stratbench';\n// @ts-expect-error\nredKnight.parse('').rows;\n";
  writeFileSync(join(folder, 'wrong.ts'), wrong);
  const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', target: 'es2023', types: [] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  await command(folder, 'node', packageFile('node_modules/typescript/bin/tsc'));
});

test('a git URL plays', { timeout: SLOW }, async () => {
  await expectToPlay(await projectWith('from-git', `git+${pathToFileURL(source)}`));
});
