import { chmodSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { registry } from '../../../strategies/registry.ts';
import { workspace } from '../../cli/cli.fixture.ts';
import { batch, example } from '../examples.fixture.ts';

const CONFIG = 'stratbench.config.ts';

describe('new', () => {
  test.each(registry.map(({ problem }) => problem.name))('writes a working strategy for %s', async (name) => {
    const space = workspace();
    expect((await space.run(`new ${name}`)).stdout).toContain(`stratbench run ${name} ./mine.ts`);
    const { rows } = await batch(space, `${name} ./mine.ts --seeds 1 --work 1 --budget 100s`);
    expect(rows).toMatchObject([{ status: 'ok' }]);
  });

  test.each([
    ['square-remover', ['beam', 'mcts', 'anneal']],
    ['chameleon', ['beam', 'mcts', 'anneal']],
    ['red-knight', ['beam', 'mcts']],
    ['tour', ['beam', 'mcts', 'anneal']],
  ])('writes each search method for %s, and its state keeps the contract', async (name, methods) => {
    const space = example('typescript');
    for (const method of methods) await space.run(`new ${name} my-${method} --method ${method}`);
    const checked = methods.map((method) => `./my-${method}.ts:check=true`).join(' ');
    const { rows } = await batch(space, `${name} ${checked} --seeds 1 --work 1 --budget 100s`);
    // An outline solves a toy, whose answer is no tour.
    expect(rows.map(({ status }) => status)).toEqual(methods.map(() => (name === 'tour' ? 'invalid' : 'ok')));
  });

  test('the example gives a new problem all three methods', async () => {
    const { rows } = await batch(example('search'), 'flow-shop --seeds 1 --work 10 --budget 100s');
    expect(rows.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
  });

  test('never overwrites', async () => {
    const space = workspace({ 'mine.ts': 'mine' });
    expect(await space.run('new red-knight mine')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('exists already'),
    });
    expect(space.read('mine.ts')).toBe('mine');
  });

  test("outlines a strategy for a config's problem, which lacks only its answer", async () => {
    const space = example('typescript');
    await space.run('new tour ideas/first.ts');
    space.write('ideas/first.ts', space.read('ideas/first.ts').replace(/throw .*/, 'return puzzle.keys();'));
    expect((await batch(space, 'tour ideas/first.ts --seeds 1 --work 5 --budget 60s')).rows).toMatchObject([
      { status: 'ok' },
    ]);
  });
});

describe('init', () => {
  function withoutConfig(name, files) {
    const space = example(name, files);
    rmSync(space.path(CONFIG));
    return space;
  }

  test('finds AtCoder tools and the solver, and its config plays', async () => {
    const space = withoutConfig('atcoder');
    const { stdout } = await space.run('init atcoder --name ahc --better lower --budget 1m');
    expect(stdout).not.toContain('Not found');
    expect((await batch(space, 'ahc --seeds 0')).rows).toMatchObject([
      { strategy: 'main', status: 'ok', budget: '60000' },
    ]);
    const written = space.read(CONFIG);
    expect((await space.run('init topcoder')).code).toBe(2);
    expect(space.read(CONFIG)).toBe(written);
  });

  test('finds an interactive tester in Rust, and builds it with the solver', async () => {
    const space = workspace({
      'tools/src/bin/gen.rs': 'std::env::args()',
      'tools/src/bin/tester.rs': '',
      "it's.cpp": '',
      'plot.py': '',
    });
    await space.run('init atcoder --name ahc');
    expect(space.read(CONFIG)).toContain("tester: 'tools/target/release/tester {solver}'");
    expect(space.read(CONFIG)).toMatch(/build: "cargo build [^&]*tools\/Cargo.toml[^&]* && g\+\+ [^&]*it's.cpp/);
    expect(await space.run('list ahc')).toMatchObject({ code: 0, stdout: expect.stringContaining("it's.out") });
  });

  test("reads from the tools' sources how to call them, and finds a solver in src/bin", async () => {
    const space = workspace({
      'tools/src/bin/gen.rs': '#[derive(Parser)] struct Cli { seeds: String, #[clap(long = "N")]\n N: Option<usize> }',
      'tools/src/bin/tester.rs': 'eprintln!("Usage: {} <input> <command>"); eprintln!("Total Cost = {}", cost);',
      'tools/src/bin/vis.rs': '',
      'Cargo.toml': '[package]\nname = "ahc"\n[[bin]]\nname = "ahc-a"\npath = "src/bin/a.rs"',
      'src/bin/a.rs': '',
    });
    await space.run('init atcoder --name ahc --scoring log');
    const lines = ["gen {seeds} {options}'", "options: ['N']", "tester {case} {solver}'", "better: 'lower'"];
    for (const line of [
      ...lines,
      'visualizer: ',
      'explainedScore: 0',
      "main: 'target/release/ahc-a'",
      "scoring: 'log'",
    ]) {
      expect(space.read(CONFIG)).toContain(line);
    }
    expect((await space.run('list ahc')).code).toBe(0);
  });

  test('takes the ready cases where the generator reads no seeds', async () => {
    const space = workspace({ 'tools/src/bin/gen.rs': 'fn main() { write_all(1) }', 'tools/in/0000.txt': '1' });
    expect((await space.run('init atcoder')).stdout).toContain('The generator reads no seeds');
    expect(space.read(CONFIG)).toContain("cases: 'tools/in'");
  });

  test('compiles Java in the build, outside the budget', async () => {
    const space = workspace({ 'Main.java': '', 'tools/src/bin/gen.rs': 'let seeds = std::io::stdin();' });
    await space.run('init atcoder');
    expect(space.read(CONFIG)).toMatch(/gen < \{seeds\}.*javac .*main: 'java -Xss512m -cp classes Main'.*'raw',/s);
  });

  test('finds a TopCoder jar, and its config plays', async () => {
    // The jar is a script, which this `java` hands to Node.
    const space = withoutConfig('topcoder', {
      'My Vis.jar': "import('./tester.mjs')",
      'bin/java': '#!/bin/sh\nshift; exec node "$@"',
    });
    chmodSync(space.path('bin/java'), 0o755);
    await space.run('init topcoder --name mm --budget 1m');
    await space.run('run mm --seeds 1 --out out', { env: { PATH: `${space.path('bin')}:${process.env.PATH}` } });
    expect(space.rows('out')).toMatchObject([{ status: 'ok' }]);
  });

  test.each(['atcoder', 'topcoder'])('%s in an empty folder says what is missing', async (setup) => {
    const space = workspace();
    expect((await space.run(`init ${setup}`)).stdout.match(/Not found/g)).toHaveLength(2);
    expect((await space.run('list')).stdout).toContain('main.out');
  });
});
