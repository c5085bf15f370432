import { existsSync, readdirSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';
import { findDeclarations } from '../../project/tune-comments.ts';
import { changedBy, withValues } from './literals.ts';

test.each([
  ['a.rs', 'let x = param("X", 0.2_f64); // @tune 0.0..9.0', 3, '("X", 3.0_f64)'],
  ['a.cpp', `int x = param("X", 1'000LL); // @tune -9..9000`, -2, '("X", -2LL)'],
  ['a.cpp', `int x = param("X", 1'000LL); // @tune -9..9000`, 1000, `("X", 1'000LL)`],
  ['A.java', 'double x = param("X", 1e-3); // @tune 1e-9..1.0:log', 2.5e-7, '("X", 2.5e-7)'],
  ['a.py', "x = get('X', '0.5')  # @tune 0.0..2.0", 2, "('X', '2')"],
  ['a.py', 'x = param("X", True)  # @tune true,false', 'false', '("X", False)'],
  ['a.sh', `x=\${X:-0.5} # @tune 0.0..2.0`, 1, '{X:-1}'],
])('%s: %s becomes %s, and no other byte changes', (file, line, value, expected) => {
  const around = (text) => Buffer.from(`\xEF\xBB\xBF// \xE4 is no UTF-8\r\n${text}\r\n\tend`, 'latin1');
  const [source, setting] = [around(line), { X: value }];
  const changes = changedBy(setting, findDeclarations(new Map([[file, source]]), [file]));
  expect(withValues(source, changes, setting)).toEqual(around(line.replace(/\(.*?\)|\{.*\}/, expected)));
});

const SOURCE = `#include <stdio.h>
#include <stdlib.h>
int param(const char *name, int value) { return getenv(name) ? atoi(getenv(name)) : value; }
int main() {
  int n, width = param("WIDTH", 3); // @tune 1..5
  scanf("%d", &n);
  printf("%d\\n", n + (n % 2 ? width : -width));
}
`;

function configWith(entry) {
  return `import { commandProblem, defineConfig } from 'stratbench';
    const problem = commandProblem({
      name: 'p', better: 'higher', budgetMs: 60000, firstWords: ['n'],
      generator: 'echo $(({seed} % 2 + 20)) {seed}', judge: 'cat {answer}',
    });
    export default defineConfig({ problems: [{ problem, ${entry} }] });`;
}

test("a comment serves run, --sweep and tune, and bake writes and checks a class's winner", async () => {
  const { run, read, write, path, rows } = workspace({
    'main.c': SOURCE,
    'other.sh': `echo \${DEPTH:-2} # @tune 1..9`,
    'stratbench.config.ts': configWith(
      "build: 'cc -w -o main main.c', programs: { main: './main', other: 'sh other.sh' }",
    ),
  });
  expect(await run('run p main:WDITH=1')).toMatchObject({ code: 2, stderr: expect.stringContaining('"WDITH"') });
  await run('run p --sweep WIDTH --seeds 1 --threads 1 --out sweep');
  expect(
    rows('sweep')
      .map(({ strategy, score }) => `${strategy} ${score}`)
      .sort(),
  ).toEqual([...[1, 2, 3, 4, 5].map((width) => `main:WIDTH=${width} ${21 + width}`), 'other 2']);
  expect(await run('tune p main --by n --jobs 120 --threads 1 --out first')).toMatchObject({ code: 0 });
  renameSync(path('first'), path('study'));
  const edited = `${SOURCE}// a later edit\n`;
  write('main.c', edited);
  const before = [readdirSync(path()), read('main')];

  const { stdout } = await run('bake study --class n=21 --out out/submit.c');
  expect(stdout).toMatch(/WIDTH {2}3 -> 5\n.*scores exactly.*\nmain.c was edited.*n=20: {2}WIDTH=1/s);
  expect(read('out/submit.c')).toBe(SOURCE.replace('"WIDTH", 3', '"WIDTH", 5'));

  for (const [flags, message] of [
    ['--out never.c', 'name one with --class'],
    ['--class n=21 --out main.c', 'main.c was edited since'],
    ['--class n=21 --out never.c --build true', 'does not make main anew'],
  ])
    expect((await run(`bake study ${flags}`)).stderr).toContain(message);
  expect([readdirSync(path()).filter((name) => name !== 'out'), read('main')]).toEqual(before);
  expect(read('main.c')).toBe(edited);
});

test('a source that does not play as the winner is not written', async () => {
  const { run, path } = workspace({
    'main.sh': `unused=\${WIDTH:-3} # @tune 1..5\necho \${WIDTH:-3}\n`,
    'stratbench.config.ts': configWith("programs: { main: 'sh main.sh' }"),
  });
  await run('tune p main --jobs 60 --threads 1 --out study');
  const { code, stderr } = await run('bake study/best.json --out submit.sh');
  expect(stderr).toContain('the winner gets 5, and the baked source 3');
  expect([code, existsSync(path('submit.sh'))]).toEqual([1, false]);
  await run('bake study --out submit.sh --no-check');
  expect(existsSync(path('submit.sh'))).toBe(true);
});
