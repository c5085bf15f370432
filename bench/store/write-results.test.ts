import fc from 'fast-check';
import { expect, test } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';
import { readResults } from './read-results.ts';
import { ResultsWriter } from './write-results.ts';

const label = fc.stringMatching(/^[=+'"@a-c,;-][=+'"@a-c,; -]{0,5}[a-c]$/);
/** Text that only looks like a number. */
const digits = fc.stringMatching(/^[0-9][0-9,.]{0,6}$/).filter((text) => String(Number(text)) !== text);
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const result = fc.record(
  {
    strategy: label,
    case: label,
    features: fc.dictionary(fc.constantFrom('n', 'kind'), fc.oneof(number, label, digits), { noNullPrototype: true }),
    status: fc.constant('ok'),
    score: fc.oneof(
      number,
      fc.integer({ min: 1000, max: 9999 }).map((value) => value / 1000),
    ),
    measures: fc.dictionary(fc.constantFrom('points', 'steps'), number, { noNullPrototype: true }),
    repeat: fc.nat(3),
  },
  { noNullPrototype: true },
);

async function readAll(file) {
  const results = [];
  await readResults(file, (read) => results.push(read));
  return results;
}

test('results read back as they were written, whenever their columns first appear', async () => {
  const file = workspace().path('results.csv');
  const property = fc.asyncProperty(fc.array(fc.array(result, { maxLength: 3 }), { maxLength: 5 }), async (groups) => {
    const writer = new ResultsWriter(file);
    for (const group of groups) writer.append(group);
    expect(await readAll(file)).toEqual(groups.flat());
  });
  await fc.assert(property, { seed: 1 });
});

test('a feature or measure never takes the place of a fixed column', async () => {
  const file = workspace().path('results.csv');
  const written = { strategy: 'a', case: '1', status: 'ok', score: 5, repeat: 0 };
  new ResultsWriter(file).append([{ ...written, features: { Score: 1, n: 2 }, measures: { ms: 3, n: 4 } }]);
  expect(await readAll(file)).toEqual([
    { ...written, features: { data_Score: 1, n: 2 }, measures: { data_ms: 3, data_n: 4 } },
  ]);
});
