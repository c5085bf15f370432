import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';
import { toCsv } from '../core/csv.ts';
import { plainNotation } from './notation.ts';
import { readResults } from './read-results.ts';

const CLEAN = `strategy,case,n,density,status,score,ms,per_n2,budget,version
"beam:width=2,margin=0.3",1,14,0.5,ok,15375,12.345,1.25,1000,bcd
'=1+1,1,14,0.5,timeout,-1,1000.5,,1000,fgh
greedy,2,11,0.125,ok,-1,0.25,2,1000,jkl
`;

function reader() {
  const space = workspace();
  return async (content) => {
    space.write('results.csv', content);
    const results = [];
    await readResults(space.path('results.csv'), (result) => results.push(result));
    return results;
  };
}
const read = (content) => reader()(content);
const withDelimiter = (delimiter) => CLEAN.replace(/,(?!margin)/g, delimiter);
const withCommas = (text) => text.replace(/(?<!margin=)(\d+)\.(\d)/g, '$1,$2').replace('0,3"', '0.3"');

test('a row becomes a result, with features before the status and measures after it', async () => {
  const [first, second, third] = await read(CLEAN);
  expect(first).toEqual({
    strategy: 'beam:width=2,margin=0.3',
    case: '1',
    features: { n: 14, density: 0.5 },
    status: 'ok',
    score: 15375,
    ms: 12.345,
    measures: { per_n2: 1.25 },
    repeat: 0,
    budget: 1000,
    version: 'bcd',
  });
  expect(second).toMatchObject({ strategy: '=1+1', status: 'timeout', score: -1, measures: {} });
  expect(third).toMatchObject({ status: 'ok', score: -1 });
});

describe('a file that was saved again reads the same', () => {
  test.each(
    Object.entries({
      'byte order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'mixed line ends': CLEAN.replace('\n', '\r\n'),
      tabs: withDelimiter('\t'),
      'semicolons and decimal commas': withCommas(withDelimiter(';')),
      'German thousands': withCommas(withDelimiter(';')).replace('15375', '15.375'),
      'English thousands': CLEAN.replace('15375', '"15,375"'),
      'quoted decimal commas': CLEAN.replace(/(?<=,)(\d+)\.(\d+)/g, '"$1,$2"'),
      'quoted cells': `\uFEFF${CLEAN.replace(/^[^"\n]+$/gm, (line) => `"${line.replaceAll(',', '","')}"`)}`,
      'blank rows': `\n${CLEAN.replaceAll('\n', '\n,,,,,,,,,\n\n')}`,
      'a title': `sep=;\nMy results\n${withDelimiter(';')}`,
      'upper case': CLEAN.replace(/.*/, (header) => header.toUpperCase()).replace('ok', 'OK'),
      'spaces after commas': withDelimiter(', '),
      'no final line end': CLEAN.trimEnd(),
      'an exact exponent': CLEAN.replace('15375', '1.5375E+04'),
      'the header again': CLEAN.replace('greedy', `${CLEAN.split('\n')[0]}\ngreedy`),
      'a column of remarks': CLEAN.replaceAll('\n', ',odd\n'),
    }),
  )('%s', async (_, content) => {
    expect(await read(content)).toEqual(await read(CLEAN));
  });
});

test.each([
  [CLEAN.replace('15375', '1.2E+11'), /line 2: score is 1.2E\+11: a spreadsheet has rounded it/],
  [CLEAN.replace('greedy,2', 'greedy,1.23457E+11'), /line 4: case is 1.23457E\+11/],
  ['strategy;case;status;score\na;1;ok;980\na;2;ok;15,375\n', /line 3: score is 15,375, which may be a fraction or/],
  [CLEAN.replace('12.345', '12,345'), /line 2: .* 10 cells, got 11; .* unquoted separator/],
  [CLEAN.replace(',fgh', ''), /line 3: .* got 9; is it cut short/],
  [CLEAN.replace('timeout', 'late'), /line 3: status must be one of ok, .* got "late"/],
  [CLEAN.replace('15375', ''), /line 2: score is empty/],
  [CLEAN.replace('15375', '#DIV/0!'), /line 2: score must be a number, as in 1234.5, got "#DIV\/0!"/],
  [CLEAN.replace('15375', '1e999'), /line 2: score must be a number/],
  [CLEAN.replace('score', 'points'), /line 1: .* missing: score/],
  [CLEAN.replace('density', 'n'), /line 1: the column "n" stands twice/],
  [CLEAN.replace("'=1+1", '"open'), /line 3: a quoted cell is not closed/],
  [`${CLEAN}"open,${'a,1\n'.repeat(300_000)}`, /line 5: .* is a quote left open/],
  [Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), /not UTF-8 text/],
])('a doubtful file is refused with its line and cause (%#)', async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('a torn last row is skipped wherever the tear is, even inside a character', async () => {
  const readOne = reader();
  const row = Buffer.from('"bé,am",3,9,0.5,ok,77,1,2,1000');
  for (let length = 0; length <= row.length; length++) {
    expect(await readOne(Buffer.concat([Buffer.from(CLEAN), row.subarray(0, length)]))).toHaveLength(3);
  }
});

test('an empty file and a header alone hold no results', async () => {
  expect([await read(''), await read('strategy,case,status,score')]).toEqual([[], []]);
});

test('whatever is written is read back, across chunks', async () => {
  const readOne = reader();
  const label = fc
    .string({ caseJobs: fc.constantFrom(...`aé世=+-@'",; \n\t1`), minLength: 1 })
    .filter((s) => s === s.trim());
  const score = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(label, score), { minLength: 1 }), async (some) => {
      const rows = Array.from({ length: 4000 }, (_, i) => some[i % some.length]);
      const lines = rows.map(([strategy, score], i) => [strategy, i, 'ok', score]);
      const results = await readOne(toCsv([['strategy', 'case', 'status', 'score'], ...lines]));
      expect(results.map(({ strategy, score }) => [strategy, score])).toEqual(rows);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('plain digits read as JavaScript reads them', () => {
  const property = fc.property(fc.stringMatching(/^[0-9]{0,9}\.?[0-9]{0,9}\.?$/), (cell) => {
    expect(plainNotation('score', cell) ?? Number.NaN).toBe(cell === '' ? Number.NaN : Number(cell));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
