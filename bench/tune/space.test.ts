import { expect, test } from 'vitest';
import { holds, parseExpression } from './expression.ts';
import { Space } from './space.ts';
import { level, noise, simulate } from './study/simulation.fixture.ts';

const values = { mode: 'as', k: 2, rate: 0.25, on: true };

test.each([
  ['mode == "as" && k > 1', true],
  ['mode %in% c("mmas", \'as\') & !(rate >= 0.25)', false],
  ['k %in% 1:3 | gone > 1', true],
  ['k == "2"', true],
  ['-k^2 + 2 * 3 == 2', true],
  ['mode < "b" & paste0(mode, +k) == "as2"', true],
  ['on == TRUE', true],
  ['gone > 1', false],
  ['!(gone > 1)', false],
  ['is.na(gone)', true],
])('%s is %s', (text, expected) => {
  expect(holds(parseExpression(text), (name) => values[name])).toBe(expected);
});

test.each([
  ['system("ls")', /the function system is not supported/],
  ['k = 2', /unexpected =/],
  ['k <- 2', /unexpected <-/],
  ['(k > 1', /expected \)/],
  ['k >', /ends too early/],
])('%s is refused', (text, message) => expect(() => parseExpression(text)).toThrow(message));

const real = (name, when) => ({ name, kind: 'real', min: 0, max: 1, when });
const NESTED = {
  space: [
    real('fine', 'heat > 0.5'),
    real('heat', 'mode == "hot"'),
    { name: 'mode', kind: 'choice', values: ['cold', 'hot'] },
    real('x'),
  ],
  defaults: { fine: 0.5, heat: 0.6, mode: 'cold', x: 0.5 },
  fixed: {},
  forbidden: ['x > 0.7 & heat > 0.5'],
};

test('a parameter is inactive if one that it depends on is', () => {
  const space = new Space({ ...NESTED, fixed: { fan: 1 }, fixedWhen: { fan: 'heat > 0' } });
  expect(space.active({ ...NESTED.defaults, fan: 1 })).toEqual({ mode: 'cold', x: 0.5 });
  expect(Object.keys(space.active({ ...NESTED.defaults, fan: 1, mode: 'hot' }))).toHaveLength(5);
});

test.each([
  [[real('a', 'b > 0'), real('b', 'a > 0')], /depend on each other/],
  [[real('a', 'c > 0'), real('b')], /unknown parameter "c"/],
])('conditions that can not hold together are refused', (space, message) => {
  expect(() => new Space({ space, defaults: { a: 0, b: 0 }, fixed: {} })).toThrow(message);
});

test('a study plays its starts, nothing forbidden or inactive, and finds the gain behind a condition', () => {
  const score = (params, seed) => {
    const { heat = 0, fine = 0, x } = params;
    return level(seed) * (1 + 0.2 * heat + 0.1 * fine + 0.05 * x + 0.01 * noise(params, seed));
  };
  const { jobs, chosen } = simulate({ ...NESTED, starts: [{ mode: 'hot', x: 0.123 }], jobs: 200, score });
  expect(jobs.map(({ params }) => params)).toContainEqual({ fine: 0.5, heat: 0.6, mode: 'hot', x: 0.123 });
  for (const { params } of jobs) {
    expect(['heat' in params, 'fine' in params]).toEqual([params.mode === 'hot', params.heat > 0.5]);
    expect(params.x > 0.7 && params.heat > 0.5).toBe(false);
  }
  expect(Math.min(chosen.heat, chosen.fine)).toBeGreaterThan(0.85);
});
