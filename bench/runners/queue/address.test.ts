import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../problems/input-error.ts';
import { parseAddress } from './address.ts';

test('a URL gives its parts, and the form to show has no password', () => {
  expect(parseAddress(' rediss://ann:p%40ss@[::1]:7000/2 ', {})).toEqual({
    shown: 'rediss://ann@[::1]:7000/2',
    host: '::1',
    port: 7000,
    db: 2,
    isTls: true,
    username: 'ann',
    password: 'p@ss',
  });
});

test("the environment may hold the password or the whole URL, and the URL's own password wins", () => {
  const env = { STRATBENCH_QUEUE_PASSWORD: 'outer', URL: 'redis://:inner@box' };
  expect(parseAddress('redis://box', env)).toMatchObject({ password: 'outer', port: 6379, db: 0 });
  expect(parseAddress('env:URL', env)).toMatchObject({ password: 'inner', shown: 'redis://box' });
});

test.each(['', 'box:6379', 'http://box', 'redis://', 'redis://box/x', 'redis://box?password=x', 'env:UNSET'])(
  '"%s" is refused',
  (text) => expect(() => parseAddress(text, {})).toThrow(InputError),
);

test('however a password is typed, it is neither shown nor quoted', () => {
  const signs = fc.string({ caseJobs: fc.constantFrom(...'/?#@:%\\[] 12a'), maxLength: 4 });
  const property = fc.property(fc.constantFrom('', ':', 'ann:'), signs, signs, (user, before, after) => {
    let told: string;
    try {
      told = parseAddress(`redis://${user}${before}sesame${after}@box`, {}).shown;
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      told = error.message;
    }
    // Before a colon of its own, it is the name of the user.
    if (user !== '' || !after.includes(':')) expect(told).not.toContain('sesame');
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
