import { readFileSync, writeFileSync } from 'node:fs';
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

const ROW = { strategy: 'a', case: '1', features: {}, status: 'ok', score: 5, measures: {}, repeat: 0 };

test("a job's usage, and every digit of its score, read back", async () => {
  const file = workspace().path('results.csv');
  const rows = [
    { ...ROW, cpuMs: 1.5, peakMb: 20.25, rngSeed: 77, isStarved: true },
    { ...ROW, score: 1e18, exactScore: '1000000000000000001' },
    { ...ROW, score: -1e18, exactScore: '-1000000000000000060' },
    { ...ROW, score: 1e18 },
  ];
  new ResultsWriter(file).append(rows);
  expect(await readAll(file)).toEqual(rows);
  expect(readFileSync(file, 'utf8')).toContain(',ok,-1000000000000000060,');
});

test('a file of format 1 keeps its header and its measures until a starved job must be marked', async () => {
  const file = workspace().path('results.csv');
  const header = 'strategy,case,status,score,ms,cpu_ms,repeat,budget,work,version,host,input,answer_at,answer_bytes';
  const old = `${header}\na,1,ok,1.234,,7,0,,,,,,,\n`;
  writeFileSync(file, old);
  const writer = new ResultsWriter(file, ResultsWriter.headerOf(header));
  writer.append([{ ...ROW, cpuMs: 3, measures: { cpu_ms: 8 } }]);
  expect(readFileSync(file, 'utf8')).toBe(`${old}a,1,ok,5,,8,0,,,,,,,\n`);
  expect(await readAll(file)).toEqual([
    { ...ROW, score: 1.234, measures: { cpu_ms: 7 } },
    { ...ROW, measures: { cpu_ms: 8 } },
  ]);
  writer.append([{ ...ROW, isStarved: true, measures: { cpu_ms: 9 } }]);
  expect((await readAll(file)).map(({ measures, isStarved }) => [measures, isStarved])).toEqual([
    [{ data_cpu_ms: 7 }, undefined],
    [{ data_cpu_ms: 8 }, undefined],
    [{ data_cpu_ms: 9 }, true],
  ]);
});
