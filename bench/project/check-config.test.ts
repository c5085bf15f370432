import { expect, test } from 'vitest';
import { InputError } from '../../problems/input-error.ts';
import { defineProblem, ProblemFault } from '../../problems/problem.ts';
import { defineStrategy, integer, redKnight } from '../../strategies/api.ts';
import { checkConfig } from './check-config.ts';
import { checkedProblem } from './checked-problem.ts';
import { commandProblem } from './tools/command-problem.ts';

const own = (changes) =>
  defineProblem({
    name: 'p',
    better: 'lower',
    generate: (seed) => [seed],
    judge: () => ({ valid: true, score: 1 }),
    ...changes,
  });
const commands = (changes) => commandProblem({ name: 'p', better: 'lower', judge: './vis {answer}', ...changes });
const strategy = (problem, changes) => defineStrategy(problem, { name: 's', solve: () => 1, ...changes });
const read = (...problems) => checkConfig({ problems });

test.each([
  [() => [own()], 'problems[0] must be { problem: defineProblem'],
  [() => [{}], 'problems[0].problem must be the result of defineProblem or commandProblem, got nothing'],
  [() => [{ problem: own(), program: {} }], 'problems[0] has no field "program"; its fields are problem, strategies'],
  [() => [{ problem: own(), scoring: 'max' }], "scoring must be 'relative', 'rank', 'raw' or 'log', got 'max'"],
  [
    () => [{ problem: own(), programs: { a: 1 } }],
    "programs.a must be a shell command, or { command, sources: ['src/**'] }, got 1",
  ],
  [() => [{ problem: own({ better: 'min' }) }], "problem.better must be 'higher' or 'lower', got 'min'"],
  [() => [{ problem: own({ judge: undefined }) }], 'problem.judge must be a function, got nothing'],
  [() => [{ problem: own({ budgetMs: '2s' }) }], "budgetMs must be a whole number from 1 to 1728000000, got '2s'"],
  [() => [{ problem: own({ budget: 5 }) }], 'has no field "budget"'],
  [() => [{ problem: own({ name: 'a b' }) }], 'name must be a name of letters'],
  [() => [{ problem: own({ format: String }) }], 'needs both parse and format'],
  [() => [{ problem: own({ name: 'red-knight' }) }], 'the name of a built-in problem'],
  [() => [{ problem: own() }, { problem: commands() }], 'two problems have the name "p"'],
  [() => [{ problem: own(), strategies: [strategy(redKnight)] }], 'the strategy s solves red-knight, not p'],
  [
    () => [{ problem: own(), strategies: ['./s.ts'] }],
    "strategies[0] must be the result of defineStrategy, got './s.ts'",
  ],
  [() => [{ problem: own(), strategies: [strategy(own())], programs: { s: 'cat' } }], 'have the name "s"'],
  [() => [{ problem: redKnight, strategies: [strategy(redKnight, { name: 'bfs' })] }], 'have the name "bfs"'],
  [
    () => [{ problem: own(), strategies: [strategy(own(), { params: { k: integer(1, 5, { default: 9 }) } })] }],
    'the defaults of s: k must be a whole number from 1 to 5, got 9',
  ],
  [() => [{ problem: commands({ generater: 'x' }) }], 'has no field "generater"'],
  [() => [{ problem: commands({ judge: undefined }) }], 'either a judge or a tester, got neither'],
  [() => [{ problem: commands({ generator: './gen seeds.txt' }) }], 'the generator must hold {seed} or {seeds}'],
  [() => [{ problem: commands({ judge: './vis {seed} {answer}' }) }], "the judge can't take {seed}"],
  [() => [{ problem: commands({ generator: 'g {seed}', writes: '../in' }) }], 'writes must be a folder below'],
  [() => [{ problem: commands({ score: /Cost/ }) }], 'with a group for the score'],
  [
    () => [{ problem: commands({ invalid: { pattern: 'WA' } }) }],
    "invalid.pattern must be a regular expression, got 'WA'",
  ],
  [() => [{ problem: commands({ invalid: { exitStatus: 0 } }) }], 'invalid.exitStatus must be a whole number from 1'],
])('a mistake is named: %#', (problems, message) => {
  expect(() => read(...problems())).toThrow(InputError);
  expect(() => read(...problems())).toThrow(message);
});

test('a config must be exported', () => {
  expect(() => checkConfig(undefined)).toThrow('export default defineConfig');
});

test.each([
  [{ judge: () => 5 }, 'judge() must be { valid: true, score } or { valid: false, reason }, got 5'],
  [{ judge: () => ({ score: 5 }) }, 'got { score: 5 }'],
  [{ judge: () => ({ valid: true, score: '5' }) }, "judge().score must be a number, got '5'"],
  [{ judge: () => ({ valid: true, score: 5, measures: { m: 'x' } }) }, 'judge().measures.m must be a finite number'],
  [{ features: () => ({ n: [1] }) }, 'features().n must be a finite number or a text, got [ 1 ]'],
  [{ generate: async () => 1 }, 'generate() must return the case, got a promise'],
])("what a problem's functions return is checked: %#", (changes, message) => {
  const problem = checkedProblem(own(changes));
  const play = () => [problem.features(problem.generate(1)), problem.judge([1], '')];
  expect(play).toThrow(ProblemFault);
  expect(play).toThrow(message);
});

test('by default a case is JSON and an answer is lines of words', () => {
  const { parse, format, formatAnswer } = own();
  expect(parse(format({ a: [1, 'x'] }))).toEqual({ a: [1, 'x'] });
  expect(() => format({ cells: new Uint8Array(2) })).toThrow('JSON can\'t hold the Uint8Array "cells"');
  expect([3, 'a b', Int32Array.of(1, 2), [[1, 2], 'x']].map(formatAnswer)).toEqual([
    '3\n',
    'a b\n',
    '1\n2\n',
    '1 2\nx\n',
  ]);
  expect(() => formatAnswer(undefined)).toThrow('got undefined');
});
