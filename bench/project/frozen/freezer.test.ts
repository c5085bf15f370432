// Real projects of many kinds, frozen and then played by a shell in their private folders.
import { execSync, spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';
import { MB } from '../../core/text.ts';
import { textOf } from '../../process/command.ts';
import { fillIn } from '../../process/template.ts';
import { freezeProgram } from './commands.ts';
import { Freezer } from './freezer.ts';
import { InPlaceGuard } from './in-place.ts';
import { programFolders } from './play.ts';
import { filesOfTree } from './tree.ts';
import { hiddenVariables } from './variables.ts';

afterEach(() => vi.unstubAllEnvs());

const has = (program) => spawnSync('sh', ['-c', `command -v ${program}`]).status === 0;

/** The project is the folder `p`. In the files and the command, TOP stands for the folder above it. */
function project(command, files, options = {}) {
  const space = workspace();
  const root = space.path('p');
  const write = (name, text) => {
    space.write(`p/${name}`, text.replaceAll('TOP', space.folder));
    if (text.startsWith('#!')) chmodSync(space.path('p', name), 0o755);
  };
  for (const [name, text] of Object.entries({ '.gitignore': '*', ...files })) write(name, text);
  const freeze = () => {
    // What was written just now is never taken from the cache, whose use is to be tested too.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 25);
    const freezer = new Freezer(root);
    const { codeFolder } = freezer;
    const typed = { kind: 'program', name: 'main', command: command.replaceAll('TOP', space.folder), folder: root };
    const { source, ownCode: version } = freezeProgram(freezer, typed, options);
    freezer.save();
    const play = () => {
      const place = programFolders(source, codeFolder).take();
      const script = {
        command: fillIn(source.command, { folder: place.path }),
        folder: place.path,
        hidden: hiddenVariables(source.variables),
        env: place.variables,
      };
      const { stdout, stderr, status } = spawnSync('sh', ['-c', textOf(script)], { encoding: 'utf8' });
      const left = place.filesLeft(MB);
      place.release();
      return status === 0 ? [stdout.trim(), ...left.keys()].join(' ') : `failed: ${stderr}`;
    };
    const changed = () => {
      const guard = new InPlaceGuard({ codeFolder });
      guard.add({ source, watched: {} });
      return guard.changed();
    };
    return { version, play, changed, doubt: source.doubt, stored: filesOfTree(codeFolder, source.tree) };
  };
  const shell = (text) => execSync(text, { cwd: root, stdio: 'pipe' });
  const grow = (name, megabytes) => truncateSync(space.path('p', name), megabytes * MB);
  return { space, root, write, freeze, shell, grow, read: (name) => space.read(`p/${name}`) };
}

/** The old version, which answers 1, goes on doing so beside the new one, which answers 2. */
function expectFrozen({ freeze }, edit) {
  const before = freeze();
  expect([freeze().version, before.doubt]).toEqual([before.version, undefined]);
  edit();
  const after = freeze();
  expect([before.play(), before.changed(), after.play()]).toEqual(['1', undefined, '2']);
  expect(after.version).not.toBe(before.version);
}

test.each([
  ['a file that git ignores', 'cat "$(echo val)ue"', {}, 'value'],
  ['a note that is read', 'sh main.sh', { 'main.sh': 'cat table.md' }, 'table.md'],
  ['an answer that is read', 'sh main.sh', { 'main.sh': 'cat out/*' }, 'out/1.txt'],
  ['a folder beside the project', 'cd ../solver && cat val*', {}, '../solver/value'],
  [
    "a script's helper beside it",
    'sh ../solver/main.sh',
    { '../solver/main.sh': 'cat $(dirname $0)/v*' },
    '../solver/value',
  ],
  ['a path from a computed folder', './main', { main: '#!/bin/sh\ncat "$(dirname $0)/../value"' }, '../value'],
  ["the project's own absolute path", 'cat TOP/p/value', {}, 'value'],
])('%s is frozen', (_, command, files, edited) => {
  const made = project(command, { ...files, [edited]: '1' });
  expectFrozen(made, () => made.write(edited, '2'));
});

test('a symbolic link is frozen by what it leads to, and a linked script finds its helpers', () => {
  const made = project('./main', { 'v2/main.sh': '#!/bin/sh\ncat $(dirname $(readlink -f $0))/data', '../far': '1' });
  symlinkSync('v2/main.sh', `${made.root}/main`);
  symlinkSync('../../far', `${made.root}/v2/data`);
  symlinkSync('..', `${made.root}/v2/loop`);
  symlinkSync('nowhere', `${made.root}/broken`);
  expectFrozen(made, () => made.write('../far', '2'));
});

test('search paths lead into the copy', () => {
  const made = project('solve', { 'bin/solve': '#!/bin/sh\necho 1' });
  vi.stubEnv('PATH', `${made.root}/bin:${process.env.PATH}`);
  expectFrozen(made, () => made.write('bin/solve', '#!/bin/sh\necho 2'));
});

test.runIf(has('python3'))("Python imports the copy's code, even where a package is installed as editable", () => {
  const made = project('.venv/bin/python main.py', { 'main.py': 'import helper', 'src/helper.py': 'print(1)' });
  made.shell('python3 -m venv --without-pip .venv; cd .venv/lib/*/site-packages; echo $OLDPWD/src > mine.pth');
  vi.stubEnv('PYTHONDONTWRITEBYTECODE', '1');
  expectFrozen(made, () => made.write('src/helper.py', 'print(2)'));
});

test.runIf(has('cc'))("a binary loads the copy's library, though its build folder is written into it", () => {
  const made = project('build/main', {
    'build/CMakeCache.txt': '',
    'main.c': 'int value(void), putchar(int); int main() { putchar(48 + value()); }',
    'value.c': '#include "value.h"\nint value(void) { return VALUE; }',
    'value.h': '#define VALUE 1',
  });
  const library = 'cc -shared -o build/libvalue.so value.c';
  made.shell(`${library} && cc -o build/main main.c -Lbuild -lvalue -Wl,-rpath,$PWD/build`);
  expectFrozen(made, () => made.shell(`echo '#define VALUE 2' > value.h; ${library}`));
});

test.runIf(has('make'))('make never takes a stale binary for fresh', () => {
  const files = { Makefile: 'main: main.c\n\tcp main.c main', 'main.c': '2', main: '1' };
  expect(project('make -s && cat main', files).freeze().play()).toBe('2 main');
});

test.runIf(has('cargo'))('cargo run starts a frozen binary', () => {
  const main = (value) => `fn main() { if std::env::args().nth(1).unwrap() == "x" { println!("${value}") } }`;
  const made = project('cd tools && cargo run -q --offline --bin one -- x', {
    'tools/Cargo.toml': '[package]\nname = "one"\nversion = "0.1.0"\nedition = "2021"',
    'tools/src/main.rs': main(1),
  });
  expectFrozen(made, () => made.write('tools/src/main.rs', main(2)));
});

test('notes, logs, caches, cases and the outputs of other runners are no new version', () => {
  const files = { 'main.sh': 'for x in 1; do sh target/main; done', 'target/main': 'ls *', 'target/CACHEDIR.TAG': '' };
  const { freeze, write } = project('sh main.sh', files, { caseFolders: ['instances'] });
  const { version } = freeze();
  const added = 'NOTES.md run.log log2.txt x.err out.txt tools/out/1.txt tools/in/1.txt instances/a target/deps/a.o';
  for (const name of added.split(' ')) write(name, 'x');
  expect([freeze().version, [...freeze().stored.keys()]]).toEqual([version, ['main.sh', 'target/main']]);
});

test('a folder that the code writes to is part of the version', () => {
  const { freeze, shell } = project('sh main.sh', { 'main.sh': 'echo > best/x && echo 1' });
  const before = freeze();
  shell('mkdir best');
  expect([before.play().slice(0, 6), freeze().play(), freeze().version === before.version]).toEqual([
    'failed',
    '1 best/x',
    false,
  ]);
});

test('listed sources are all that is there', () => {
  const files = { 'main.sh': 'cat lib/$(cat lib/which)', 'lib/which': 'a', 'lib/a': '10', forgotten: '20' };
  const { freeze, write } = project('sh main.sh', files, { sources: ['lib/*'] });
  const first = freeze();
  write('forgotten', '30');
  expect([freeze().version, first.play()]).toEqual([first.version, '10']);
  write('lib/which', '../forgotten');
  expect(freeze().play()).toMatch(/^failed/);
});

test("large data is used in place, and no write reaches the user's large files", () => {
  const main = 'head -c 1 data/*; echo x > scratch.bin; echo x > out/$((0 + 1))';
  const made = project('sh main.sh', { 'main.sh': main, 'data/a': '1', 'scratch.bin': 'mine', 'out/1': 'mine' });
  for (const name of ['data/a', 'scratch.bin', 'out/1']) made.grow(name, 33);
  const first = made.freeze();
  expect([first.play(), [...first.stored.keys()]]).toEqual(['1 out/1 scratch.bin', ['main.sh', 'scratch.bin']]);
  expect(['scratch.bin', 'out/1'].map((name) => made.read(name).slice(0, 4))).toEqual(['mine', 'mine']);
  rmSync(`${made.root}/data/a`);
  expect([first.changed(), made.freeze().version === first.version]).toEqual([`${made.root}/data/a`, false]);
});

test('secrets count in the version, and are stored nowhere', () => {
  const made = project('sh main.sh', {
    'main.sh': '. ./.env; echo $KEY',
    '.env': 'KEY=hunter2',
    'token.txt': 'hunter2',
  });
  const first = made.freeze();
  expect([first.play(), [...first.stored.keys()]]).toEqual(['hunter2', ['main.sh']]);
  made.shell('touch -d 2020-01-01 .env; ! grep -r hunter2 .stratbench');
  expect(made.freeze().version).toBe(first.version);
  made.write('.env', 'KEY=hunter3');
  expect(made.freeze().version).not.toBe(first.version);
});

test.each([
  ['data', { 'main.sh': 'cat TOP/far/value; echo >> TOP/far/marks' }, false],
  ['a script', { 'main.sh': 'sh TOP/far/run.sh', '../far/run.sh': 'cat $(dirname $0)/value' }, true],
  ['a folder that is entered', { 'main.sh': 'cd TOP/far && cat value' }, true],
  ['a script on PATH', { 'main.sh': 'exec far-solver', '../far/far-solver': '#!/bin/sh\ncat TOP/far/value' }, true],
])('%s beyond the project is never taken for what it was', (_, files, isDoubted) => {
  const { freeze, write, space } = project('sh main.sh', { ...files, '../far/value': '1', '../far/marks': '' });
  vi.stubEnv('PATH', `${space.path('far')}:${process.env.PATH}`);
  const first = freeze();
  expect([first.play(), first.changed(), freeze().version !== first.version]).toEqual(['1', undefined, isDoubted]);
  write('../far/value', '2');
  expect(freeze().version).not.toBe(first.version);
  if (!isDoubted) expect(first.changed()).toBe(space.path('far/value'));
});

test('in a crowded folder only what the command leads to is copied, and nothing is merged', () => {
  const main = '. lib/value.sh; echo x > scratch; cp scratch results/best; cat "$(echo ot)her" >&2';
  const files = { 'main.sh': main, 'lib/value.sh': 'echo 10', other: 'private', scratch: 'mine', 'results/old': '' };
  const { freeze, root, read, write, grow } = project('sh main.sh', files);
  grow('scratch', 1);
  vi.stubEnv('HOME', root);
  write('.profile', '');
  const first = freeze();
  expect([first.play(), first.stored.has('other')]).toEqual(['10 results/best scratch', false]);
  expect([read('scratch').slice(0, 4), readdirSync(`${root}/results`)]).toEqual(['mine', ['old']]);
  expect(freeze().version).not.toBe(first.version);
});

test('whatever a job does to its folder, the next starts clean', () => {
  const damage = 'rm -r lib; ln -s new lib; chmod 0 a; mv b c; mkdir -p new/deep; chmod 0 new; echo > ../above';
  const { play } = project(`ls -AR .. | cksum; ls -l a | cut -c 1-10; cat b lib/x; ${damage}`, {
    a: '',
    b: 'b',
    'lib/x': 'x',
  }).freeze();
  const first = play();
  expect([first, play()]).toEqual([expect.stringContaining('-rw-r--r--\nbx'), first]);
});
