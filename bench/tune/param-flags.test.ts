import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../problems/input-error.ts';
import { choice, file, flag, integer, real, resolveParams } from '../../strategies/params.ts';
import { positionOn, valueOn } from './axis.ts';
import { chooseSpace } from './param-flags.ts';

const declared = {
  width: integer(1, 1000, { default: 20, log: true }),
  margin: real(0, 8, { default: 3 }),
  order: choice(['first', 'best', 'last'], { default: 'first' }),
  prune: flag({ default: true }),
  limit: integer(0, 9, { default: 0, tune: false }),
  weights: file({}),
};
const ofStrategy = (flags, typed = {}) =>
  chooseSpace({ declared, typed, current: resolveParams(declared, typed) }, { param: flags });
const ofProgram = (...flags) => chooseSpace({ isProgram: true, typed: {}, current: {} }, { param: flags });

test('a strategy is tuned as it declares', () => {
  expect(ofStrategy([]).space.map(({ name }) => name)).toEqual(['width', 'margin', 'order', 'prune']);
});

test('flags narrow, fix and free parameters, and the real defaults still compete', () => {
  expect(ofStrategy(['width=100..200', 'order=best,last', 'prune=false', 'limit'], { margin: '2' })).toEqual({
    space: [
      { name: 'width', kind: 'integer', min: 100, max: 200, log: true },
      { name: 'order', kind: 'choice', values: ['best', 'last'] },
      { name: 'limit', kind: 'integer', min: 0, max: 9 },
    ],
    defaults: { width: 20, order: 'first', limit: 0 },
    fixed: { margin: 2, prune: false },
    constants: { weights: '' },
    forbidden: [],
  });
});

test("a program's declarations give its defaults, and a flag may go beyond their ranges", () => {
  const declared = { K: choice(['1', '2'], { default: '2' }), T: real(0, 1, { default: 0.2, when: 'K == 2' }) };
  const request = { param: ['T=0.0..9.0'], start: ['K=1, T=4'] };
  expect(chooseSpace({ declared, isProgram: true, typed: {}, current: {} }, request)).toMatchObject({
    space: [{ values: [1, 2] }, { max: 9, when: 'K == 2' }],
    defaults: { K: 2, T: 0.2 },
    starts: [{ K: 1, T: 4 }],
  });
});

test.each([
  ['X=0.0..1.0', { kind: 'real', min: 0, max: 1 }, 0.5],
  ['X=1..9', { kind: 'integer', min: 1, max: 9 }, 5],
  [' X = -2 .. 2.0 @ 1.5 ', { kind: 'real', min: -2, max: 2 }, 1.5],
  ['X=1e-3..10:log', { kind: 'real', log: true }, 0.1],
  ['X=1..1000:LOG@30', { kind: 'integer', log: true }, 30],
  ['X=a, b, c', { values: ['a', 'b', 'c'] }, 'b'],
  ['X=s,m,l:ordered@s if Y > 2', { values: ['s', 'm', 'l'], ordered: true, when: 'Y > 2' }, 's'],
  ['X=0,1,007@1', { values: [0, 1, '007'] }, 1],
])('a program reads %s', (text, axis, start) => {
  expect(ofProgram(text)).toMatchObject({ space: [axis], defaults: { X: start } });
});

test.each([
  [() => ofProgram('X=9..1'), /from low to high/],
  [() => ofProgram('X=a..b'), /two numbers/],
  [() => ofProgram('X=1..'), /two numbers/],
  [() => ofProgram('X=0..1:log'), /start above 0, got 0/],
  [() => ofProgram('X=1..2:cubic'), /unknown scale/],
  [() => ofProgram('X=1..9@10'), /1 to 9, got 10/],
  [() => ofProgram('X=a,b@c'), /one of a, b, got c/],
  [() => ofProgram('X'), /expected name=lo..hi/],
  [() => ofProgram('X=1..2', 'X=3'), /given twice/],
  [() => ofStrategy(['width=0..5']), /1 to 1000, got 0/],
  [() => ofStrategy(['widht=5']), /unknown parameter "widht"/],
  [() => ofStrategy(['order=1..2']), /takes no range/],
  [() => ofStrategy(['width=1..5'], { width: '3' }), /given twice/],
])('mistake %# is refused with its cause', (read, message) => {
  expect(read).toThrow(InputError);
  expect(read).toThrow(message);
});

test('a sample is in range after rounding, and stays what it is', () => {
  const size = fc.double({ min: 1e-6, max: 1e9, noNaN: true });
  const holds = (low, width, index, log, isWhole) => {
    const [min, max] = [log ? low : -low, (log ? low : -low) + width].map(
      (end) => (isWhole ? Math.ceil(end) : end) + 0,
    );
    fc.pre(max - min > 1e-9 * low);
    const axis = { name: 'x', kind: isWhole ? 'integer' : 'real', min, max, log };
    const value = valueOn(axis, index);
    expect(value >= min && value <= max && (!isWhole || Number.isInteger(value))).toBe(true);
    expect(valueOn(axis, positionOn(axis, value))).toBe(value);
  };
  const index = fc.integer({ min: -100, max: 1100 }).map((step) => step / 999.5);
  fc.assert(fc.property(size, size, index, fc.boolean(), fc.boolean(), holds), { seed: 1, numRuns: 2000 });
});
