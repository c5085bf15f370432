import { expect, test } from 'vitest';
import { knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';

const RUN = 'run red-knight --seeds 1 --threads 1 --work 1 --budget 60s --out out';

test('a CommonJS strategy plays, however it is exported, and knows its folder', async () => {
  const file = (target) => `
    const { defineStrategy, redKnight } = require('stratbench');
    require('node:fs').statSync(__dirname + '/a.cjs');
    ${target} = defineStrategy(redKnight, { name: 'mine', solve: () => null });`;
  const files = { 'a.cjs': file('module.exports'), 'b.js': file('exports.mine'), 'c.js': file('exports.default') };
  const { run, rows } = workspace(files);
  expect((await run(`${RUN} a.cjs b.js c.js`)).code).toBe(0);
  expect(rows('out').map(({ status }) => status)).toEqual(['invalid', 'invalid', 'invalid']);
});

test("a file's top-level code neither prints among the results nor keeps the command alive", async () => {
  const { run } = workspace({ 'mine.ts': `console.log('hello'); setInterval(() => {}, 1000); ${knightStrategy()}` });
  const { code, stdout, stderr } = await run(`${RUN} mine.ts`);
  expect(code).toBe(0);
  expect(stdout).toMatch(/mine\.ts +1 +0/);
  expect(stdout).not.toContain('hello');
  expect(stderr).toContain('hello');
});

test.each(['process.exit(0)', 'await new Promise(() => {})'])('top-level %s is bad input', async (line) => {
  const { code, stderr } = await workspace({ 'mine.ts': line }).run(`${RUN} mine.ts`);
  expect(code).toBe(2);
  expect(stderr).toContain('cannot load mine.ts');
});

test('Ctrl-C ends a command whose strategy file spins as it loads', async () => {
  const space = workspace({ 'spin.mjs': 'process.getBuiltinModule("fs").writeSync(2, "loading"); for (;;);' });
  const { child, output, ended } = space.start('run red-knight ./spin.mjs');
  await until(() => output.stderr === 'loading');
  child.kill('SIGINT');
  await ended;
  expect(child.signalCode).toBe('SIGINT');
});
