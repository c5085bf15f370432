import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ANY_CASE, ProblemFault } from '../../../problems/problem.ts';
import { isAlive, until, workspace } from '../../cli/cli.fixture.ts';
import { fillIn } from '../../process/template.ts';
import { CaseCache } from './case-cache.ts';
import { commandProblem, rulesOf } from './command-problem.ts';
import { ExternalTools } from './external-tools.ts';
import { dataIn, linesOf, scoreIn } from './output.ts';

function problemIn(folder, settings) {
  const problem = commandProblem({ name: 'p', better: 'higher', judge: 'sh {answer}', ...settings });
  return { ...problem, ...rulesOf(new ExternalTools(problem.commands, folder)) };
}

/** The verdict of a judge that runs `script`. */
const judged = (script, settings) => problemIn(workspace().folder, settings).judge('1\n', script);

describe('a judge', () => {
  test.each([
    ['echo Score = 12', {}, 12],
    ['echo "score:-2.5e3" >&2', {}, -2500],
    ['printf "Score = 1\\r\\n  Score  = 1.5E7\\r\\n"', {}, 1.5e7],
    ['echo "Seed = 3, Score = 0.25, RunTime = 9 ms"', {}, 0.25],
    ['echo Score = 3; echo Best Score = 4; echo score: 5 >&2', {}, 3],
    ['echo score: 9; echo Score = 30 >&2', {}, 30],
    ['printf "\\033[32mScore = %s\\033[0m" 4', {}, 4],
    ['echo Total Cost = 8 >&2', { better: 'lower' }, 8],
    ['echo 41', {}, 41],
    ['echo Score = 0', { invalid: { explainedScore: 0 } }, 0],
    ['echo Score = 0', {}, 0],
    ['echo Score = -1', { invalid: { score: 0 } }, -1],
    ['echo cost 1.5e3', { score: /cost (\d+)/ }, 1500],
    ['echo Total cost 7.', { score: /cost (\d+)/g }, 7],
  ])('%s is valid', (script, settings, score) => {
    expect(judged(script, settings)).toMatchObject({ valid: true, score });
  });

  test.each([
    ['echo Score = -1.0', {}, /declare invalid: \{ score: \[\] \}/],
    ['echo Too long >&2; echo Score = 0', { better: 'lower' }, /^Too long/],
    ['echo Score = 0; exit 1', { better: 'lower', invalid: { pattern: /WA/ } }, /score is 0/],
    ['echo Score = 5; exit 3', { invalid: { exitStatus: [2, 3] } }, /exit status 3/],
    ['echo wrong answer in line 2 >&2; exit 1', { invalid: { pattern: /^wrong/g } }, /^wrong answer in line 2$/],
    [
      'printf "bad move\\nstack backtrace:\\n0: a\\n1: b" >&2; exit 101',
      { invalid: { exitStatus: 101 } },
      /^bad move;/,
    ],
    ['echo Crossing; echo Score = 0', { invalid: { explainedScore: 0 } }, /^Crossing/],
    ['echo Score = NaN', {}, /no finite number/],
  ])('%s is invalid', (script, settings, reason) => {
    expect(judged(script, settings)).toMatchObject({ valid: false, reason: expect.stringMatching(reason) });
  });

  test.each([
    ['echo fine', {}, /printed no line like "Score = 123"/],
    ['echo Score = 1,234', {}, /"1,234", which is no number/],
    ['echo Score = 1 234 567', {}, /"1 234 567", which is no number/],
    ['echo Score = 1 23 45 678', {}, /which is no number/],
    ['echo Score = 9; echo Score = 30 >&2', {}, /printed two scores/],
    ['echo Total Cost = 8', {}, /Set better: 'lower'/],
    ['echo oops >&2; echo Score = 5; exit 1', {}, /printed: oops\n.*\{ exitStatus: 1 \}/],
    ['./gone', { invalid: { pattern: /not found/ } }, /is missing/],
    ['yes', {}, /more than the limit of 16 MB/],
  ])('%s is broken', (script, settings, message) => {
    expect(() => judged(script, settings)).toThrow(ProblemFault);
    expect(() => judged(script, settings)).toThrow(message);
  });

  test('is ended at its time limit, with what it started', async () => {
    const space = workspace();
    const script = `sleep 600 & echo $! > ${space.path('pid')}; wait`;
    expect(() => judged(script, { toolLimitMs: 2000 })).toThrow(/took more than its toolLimitMs of 2000/);
    await until(() => !isAlive(space.read('pid')));
  });

  test('may have its score and data read by named groups', () => {
    const score = /n=(?<n>\d+) cost=(?<score>\d+) steps=(?<steps>\d+)/;
    expect(judged('printf "n=%d cost=%d steps=%d" 1 2 3', { score, features: ['n'] })).toMatchObject({
      score: 2,
      features: { n: 1 },
      measures: { steps: 3 },
    });
  });

  test('leaves a picture, which can be had', () => {
    const { picture } = problemIn(workspace({ 'vis.html': 'mine' }).folder, {});
    expect(picture('1\n', 'printf drawn > vis.html; : > out.svg')).toEqual({
      name: 'vis.html',
      bytes: Buffer.from('drawn'),
    });
    expect(picture('1\n', 'echo Score = 1')).toBeUndefined();
  });

  test('reports features and measures', () => {
    const script =
      'printf "[DATA] n = 5\\n[DATA] kind=dense\\n[DATA] gap = nan\\n[DATA] moves = 1\\nScore = 1\\n[DATA] moves = 2"';
    expect(judged(script, { features: ['n'] })).toEqual({
      valid: true,
      score: 1,
      features: { n: 5, kind: 'dense' },
      measures: { moves: 2 },
    });
  });
});

describe('cases', () => {
  const GEN = 'mkdir -p in; cat "$1" weights > in/0000.txt; echo litter > out.txt';

  test("a generator reads the user's files and writes none of them", () => {
    const space = workspace({ 'tools/gen.sh': GEN, 'tools/weights': 'w', 'tools/in/0000.txt': 'mine', 'a/.keep': '' });
    expect(problemIn(space.folder, { generator: 'cd tools && sh gen.sh {seeds}' }).generate(7, ANY_CASE)).toBe(
      '7\nw\n',
    );
    expect(problemIn(space.path('a'), { generator: 'cd ../tools; sh gen.sh {seeds}' }).generate(8, ANY_CASE)).toBe(
      '8\nw\n',
    );
    expect(readdirSync(space.path('tools'))).toEqual(['gen.sh', 'in', 'weights']);
    expect(space.read('tools/in/0000.txt')).toBe('mine');
  });

  test('a generator may write several cases into a folder of any name', () => {
    const space = workspace({ 'data/cases/2.in': 'mine' });
    const generator = 'for k in $(seq 3 | head -n {seed}); do echo "case $k" > data/cases/$k.in; done';
    expect(problemIn(space.folder, { generator, writes: 'data/cases' }).generate(2, ANY_CASE)).toBe('case 2\n');
    expect(space.read('data/cases/2.in')).toBe('mine');
  });

  test('a ready folder is read by the numbers in its names', () => {
    const space = workspace({ 'in/0007.txt': '\uFEFF3 dense\r\n1 2 3', 'in/0070.txt': '4' });
    const problem = problemIn(space.folder, { cases: 'in', firstWords: ['n', 'kind'] });
    expect(problem.generate(7, ANY_CASE)).toBe('3 dense\n1 2 3\n');
    expect(problem.features(problem.generate(7, ANY_CASE))).toEqual({ n: 3, kind: 'dense' });
    expect(() => problem.features(problem.generate(70, ANY_CASE))).toThrow(
      /ends where kind of firstWords should follow/,
    );
    expect(() => problem.generate(8, ANY_CASE)).toThrow(
      /one file with the number 8, such as 0008.txt; it has none among 2/,
    );
  });

  test.each([
    [{ generator: 'true {seed}' }, /printed no case/],
    [{ generator: 'true {seeds}' }, /wrote no file into in/],
    [{ generator: 'echo {seed}; echo bad seed >&2; exit 4' }, /exit status 4\n.*\n {2}printed: bad seed/],
    [{ cases: 'gone' }, /no folder of cases/],
    [{}, /with --cases/],
  ])('%o gives no case', (settings, message) => {
    expect(() => problemIn(workspace().folder, settings).generate(1, ANY_CASE)).toThrow(message);
  });
});

test('the cache keeps the latest cases within its bound', () => {
  const space = workspace();
  const cache = new CaseCache(space.folder, 16 * 4096);
  for (let seed = 0; seed < 50; seed++) cache.caseOf(`g${seed >> 2}/${seed}.txt`, () => `case ${seed}`);
  const kept = readdirSync(space.path('.stratbench/cases'), { recursive: true });
  expect(kept.filter((name) => name.endsWith('.txt'))).toHaveLength(16);
  expect(kept.length).toBeLessThan(24);
  expect(cache.caseOf('g12/49.txt', () => 'made anew')).toBe('case 49');
});

test.each([
  ['{params}', '<--heat><0.5><--mode><a b>'],
  ['{params:-%=}', '<-heat=0.5><-mode=a b>'],
  ['{param:heat} {param:mode:-m } {param:unset:-u }', '<0.5><-m><a b>'],
])('%s gives parameters as switches', (form, words) => {
  const command = fillIn(`printf '<%s>' ${form}`, { params: { heat: '0.5', mode: 'a b' } });
  expect(execSync(command, { encoding: 'utf8' })).toBe(words);
});

test('a placeholder is one word, bare or in quotes, whatever it holds', () => {
  const path = fc.string({ unit: fc.constantFrom(...' \'"$`\\!*;&{}a/é'), minLength: 1 });
  const property = fc.property(path, (value) => {
    const command = fillIn(`printf '<%s>' {case} "{case}" 'x {case}' --in={case}`, { case: value });
    expect(execSync(command, { encoding: 'utf8' })).toBe(`<${value}><${value}><x ${value}><--in=${value}>`);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a number reads back among any other output', () => {
  const property = fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.string(), (value, noise) => {
    const text = `#${noise}\nScore = ${value}\r\n[DATA] x = ${value}\n#${noise}`;
    expect([scoreIn(linesOf(text)).word, dataIn(text).measures]).toEqual([String(value), { x: Number(String(value)) }]);
  });
  fc.assert(property, { seed: 1 });
});
