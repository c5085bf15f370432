import { existsSync, linkSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';
import { commandProblem } from '../../project/tools/command-problem.ts';
import { contest } from '../ui/project.fixture.ts';
import { windowCommand } from './picture.ts';
import { replay } from './record.ts';

const FILES = { 'case.txt': '7 6 6 0 1', 'right.txt': '4\nUL UL UL L\n', 'wrong.txt': '4\nUL UL L UL\n' };

function dataOf(html) {
  return JSON.parse(/id="page-data">(.*?)<\/script>/s.exec(html)[1]);
}

test('replays files as people save them, valid or not', async () => {
  const space = workspace({ ...FILES, 'case.txt': '\uFEFF7\r\n6 6 0 1\r\n' });
  const outcome = await space.run('replay red-knight case.txt right.txt wrong.txt --out new/page.html');
  expect(outcome).toMatchObject({ code: 0, stdout: 'new/page.html\n' });
  expect(outcome.stderr).toContain('wrong.txt: invalid: move 3');
  expect(dataOf(space.read('new/page.html')).sides).toMatchObject([
    { label: 'right.txt', status: 'ok', score: 1 },
    { label: 'wrong.txt', status: 'invalid' },
  ]);
});

test("replays a run's jobs in either form, also from a folder named as its problem, and spares its files", async () => {
  const space = workspace(FILES);
  const crash = ['--exec', 'bad=echo oops >&2; exit 4'];
  await space.run([...'run red-knight bfs --seeds 3 --budget 60s --threads 1 --out red-knight'.split(' '), ...crash]);
  for (const form of ['bfs bad --case 3', 'bfs bad 3']) {
    expect((await space.run(`replay red-knight ${form}`)).code).toBe(0);
    expect(dataOf(space.read('replay.html'))).toMatchObject({
      caseName: '3',
      sides: [
        { status: 'ok', score: 1 },
        { status: 'crash', log: expect.stringContaining('oops') },
      ],
    });
  }
  expect((await space.run('replay red-knight case.txt right.txt --out red-knight/page.html')).code).toBe(0);
  for (const [args, message] of [
    ['bfs --case 4', 'has no case 4'],
    ['dfs --case 3', 'unknown strategy "dfs"'],
    ['bfs', 'name a strategy and a case'],
    ['bfs 3 --out red-knight/results.csv', "a run's own files"],
    ['bfs 3 --out red-knight/cases.json.gz', "a run's own files"],
  ]) {
    const { code, stderr } = await space.run(`replay red-knight ${args}`);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  }
  expect(space.rows('red-knight')).toHaveLength(2);
});

test("takes the names that a sweep's leaderboard prints", async () => {
  const space = workspace();
  await space.run('run red-knight bfs --seeds 3 --work 5,9 --threads 1 --out r');
  const { sides } = await replay({
    run: space.path('r'),
    strategies: ['bfs@work=5', 'bfs@work=9'],
    case: '3',
    out: space.path('page.html'),
  });
  expect(sides.map(({ repeat }) => /--work \d/.exec(repeat)[0])).toEqual(['--work 5', '--work 9']);
});

test("gives the command that plays a stored answer in a TopCoder tester's window", () => {
  const problemWith = (tester) => commandProblem({ name: 'elves', better: 'higher', tester });
  const log = 'stratbench log r main 7';
  expect(windowCommand(problemWith('java -jar t.jar -exec {solver} -seed {seed} -novis'), '7', log)).toBe(
    `d=$(mktemp -d) && ${log} --print answer > "$d/7.out" && java -jar t.jar -loadSolOutput "$d" -seed 7`,
  );
  expect(windowCommand(problemWith('./tester {solver} {seed}'), '7', log)).toBeUndefined();
});

test("shows a stored job in the contest's visualizer, as the run froze it", async () => {
  const { run, read, write, path } = await contest();
  write('vis.sh', 'exit 1');
  expect((await run('replay runs/one main --case 3')).code).toBe(0);
  expect(dataOf(read('replay.html')).sides[0].picture.markup).toContain('Drawn for 30');
  expect(existsSync(path('vis.html'))).toBe(false);
});

test('--out replaces neither an input, under any name, nor other data', async () => {
  const files = { ...FILES, 'empty.txt': '', 'notes.html': '<p>mine</p>' };
  const space = workspace(files);
  symlinkSync(space.path('case.txt'), space.path('soft.html'));
  linkSync(space.path('empty.txt'), space.path('hard.html'));
  for (const out of ['./case.txt', 'empty.txt', 'soft.html', 'hard.html', 'notes.html', '.', 'case.txt/page.html']) {
    const { code, stderr } = await space.run(`replay red-knight case.txt empty.txt --out ${out}`);
    expect([code, stderr]).toEqual([2, expect.stringContaining(`cannot write ${out}`)]);
  }
  for (const [name, content] of Object.entries(files)) expect(space.read(name)).toBe(content);
});

test.each([
  ['red-knight case.txt', 'expected replay <problem> <case-file> <answer-file>'],
  ['red-knight case.txt missing.txt', 'cannot read missing.txt'],
  ['red-knight right.txt case.txt', 'right.txt: line 1'],
  ['red-knight case.txt right.txt right.txt right.txt', 'one or two answer files, got 3'],
  ['red-knight case.txt right.txt --repeat 1', '--repeat picks a job of a run'],
  ['knight case.txt right.txt', 'unknown problem "knight"'],
  ['runs/none bfs 1', 'runs/none is not a run'],
  ['mine case.txt right.txt --config mine.ts', 'mine has no replay'],
])('replay %s is refused', async (args, message) => {
  const config = `import { defineConfig, redKnight } from 'stratbench';
    export default defineConfig({ problems: [{ problem: { ...redKnight, name: 'mine' } }] });`;
  const space = workspace({ ...FILES, 'mine.ts': config });
  const { code, stderr } = await space.run(`replay ${args}`);
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(existsSync(space.path('replay.html'))).toBe(false);
});
