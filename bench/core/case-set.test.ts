import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ANY_CASE } from '../../problems/problem.ts';
import { workspace } from '../cli/cli.fixture.ts';
import { caseBytes, loadCase } from './case.ts';
import { caseText } from './case-files.ts';
import { chooseCases } from './case-set.ts';

const same = (text) => text;
const TOOLS = { name: 'p', commands: {}, parse: same, format: same, generate: String, features: () => ({}) };
const all = (set) => Array.from({ length: set.count }, (_, index) => set.at(index));
const names = (request) => all(chooseCases(TOOLS, request)).map(({ name }) => name);

const INSTANCES = {
  'set/eil101.tsp': 'b',
  'set/eil51.tsp': 'a',
  'set/large/pr299.tsp.gz': gzipSync('c'),
  'set/eil51.tsp:Zone.Identifier': '[ZoneTransfer]',
  'set/Desktop.ini': 'x',
  'set/.git/HEAD': 'x',
};

test('a folder gives the files of its subfolders too, unpacked, and names those that are no cases', () => {
  const set = chooseCases(TOOLS, { cases: workspace(INSTANCES).path('set') });
  expect(all(set)).toEqual([
    { name: 'eil51.tsp', text: 'a' },
    { name: 'eil101.tsp', text: 'b' },
    { name: 'large/pr299.tsp.gz', text: 'c' },
  ]);
  expect(set.leftOut).toEqual(['.git', 'Desktop.ini', 'eil51.tsp:Zone.Identifier']);
});

test('a pattern and a list choose files, and any other file is one case', () => {
  const space = workspace({
    ...INSTANCES,
    'list.txt': '\uFEFF# small\r\n\r\n set\\eil51.tsp \r\n"set/eil101.tsp"\r\n',
    'wrong.txt': 'set/eil51.tsp\nset/eil52.tsp\n',
    'moved.txt': 'eil51.tsp\n',
    1: '2\n1\n',
    2: '1\n',
  });
  for (const cases of ['set/eil*', 'list.txt']) {
    expect(names({ cases: space.path(cases) })).toEqual(['eil51.tsp', 'eil101.tsp']);
  }
  expect(names({ cases: space.path('1') })).toEqual(['1']);
  expect(() => names({ cases: space.path('wrong.txt') })).toThrow(/lists set\/eil52.tsp, but there is no/);
  expect(() => names({ cases: space.path('moved.txt') })).toThrow(/lists eil51.tsp, but there is no/);
  expect(() => names({ cases: space.path('set/*.qap') })).toThrow(/matches no files/);
});

test('a file that unpacks past the limit, or not at all, is refused', () => {
  const space = workspace({ 'big.gz': gzipSync(Buffer.alloc(17 * 2 ** 20)), 'torn.gz': 'abc' });
  expect(() => names({ cases: space.path('big.gz') })).toThrow(/big.gz: it is larger than the limit of 16 MB/);
  expect(() => names({ cases: space.path('torn.gz') })).toThrow(/torn.gz: incorrect header/);
});

test("any bytes survive as a case's text and through JSON, and differ in their hash", () => {
  const property = fc.property(fc.uint8Array(), (bytes) => {
    const text = JSON.parse(JSON.stringify(caseText(Buffer.from(bytes))));
    expect([...caseBytes(text)]).toEqual([...bytes]);
  });
  fc.assert(property, { seed: 1 });
  const inputOf = (byte) => loadCase(TOOLS, { name: 'a', text: caseText(Buffer.of(byte)) }, ANY_CASE).input;
  expect(inputOf(0xe9)).not.toBe(inputOf(0xe8));
});

test("a contest's tools get 64-bit seeds with every digit, also from a file", () => {
  const space = workspace({ 'seeds.txt': '\uFEFF18446744073709551615\r\n\r\n3-4 # two\r\n18446744073709551614\r\n' });
  const set = chooseCases(TOOLS, { seeds: space.path('seeds.txt') });
  const seeds = ['3', '4', '18446744073709551614', '18446744073709551615'];
  expect(all(set).map((source) => loadCase(TOOLS, source, ANY_CASE).text)).toEqual(seeds);
  expect([...seeds, '5', '2', 'x'].map(set.indexOf)).toEqual([0, 1, 2, 3, -1, -1, -1]);
  expect(() => names({ seeds: '18446744073709551616' })).toThrow(/from 0 to 18446744073709551615/);
  expect(() => chooseCases({ name: 'p' }, { seeds: '4294967296' })).toThrow(/from 0 to 4294967295/);
  space.write('seeds.txt', '1\n1,000\n');
  expect(() => names({ seeds: space.path('seeds.txt') })).toThrow(/line 2: write one seed or range a line/);
});
