import { expect, test } from 'vitest';
import { checkDeclared, declaredParams, findDeclarations, valuesToSweep } from './tune-comments.ts';

const filesOf = (files) => new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));

test.each([
  ['a.py', 'heat = param("X", 0.2)  # @tune 0.0..1.0', '0.2', { kind: 'real', default: 0.2, max: 1 }],
  ['a.py', "x = float(os.environ.get('X', '0.2')) #@tune 0..1", '0.2', { kind: 'real', default: 0.2 }],
  ['a.cpp', `int x = param<int>("X", 1'000LL); // @tune 1..9000:log`, "1'000", { kind: 'integer', log: true }],
  ['a.c', 'double x = getenv("X") ? atof(getenv("X")) : -.5; /* @tune -1.0..1.0 */', '-.5', { default: -0.5 }],
  ['a.rs', 'let x: f64 = param("X", 1e-3_f64); // @tune 1e-5..1.0:log // heat', '1e-3', { default: 0.001 }],
  ['a.rs', 'let x = env::var("X").map_or(10usize, |v| v.parse().unwrap()); // @tune 1..20', '10', { default: 10 }],
  ['A.java', 'String x = param("X", "b"); // @tune a,b,c:ordered if Y > 2', 'b', { ordered: true, when: 'Y > 2' }],
  ['a.py', 'x = param("X", True) # @tune true,false', 'True', { default: 'true' }],
  ['a.py', 'x = param("X", "süd") # @tune nord,süd', 'süd', { default: 'süd' }],
  ['a.sh', `x=\${X:-4} # @tune 1..9`, '4', { kind: 'integer', default: 4 }],
])('%s: %s', (file, line, literal, param) => {
  const sources = filesOf({ [file]: `\uFEFF// größer\r\n// old = param("OLD", 1) // @tune 1..2\r\n${line}\r\n` });
  const found = findDeclarations(sources, ['./a.out']);
  expect(found).toMatchObject([{ name: 'X', line: 3, param }]);
  expect(String(sources.get(file).subarray(...found[0].span))).toBe(literal);
});

test.each([
  ['# @tune 1..9\nx = param("X", 3)', /a.py:1.*on its line/],
  ['x = 3 # @tune 1..9', /a.py:1.*quoted name/],
  ['x = param("X", 2 * 3) # @tune 1..9', /must be a literal/],
  ['x = param("X", n / 3) # @tune 1..9', /must be a literal/],
  ['x = param("X", sqrt(3)) # @tune 1..9', /must be a literal/],
  ['x = param("X", 3) # @tune 9..1', /from low to high/],
  ['x = param("X", "d") # @tune a,b', /must be in its list/],
  ['x = param("X", 3) # @tune 1..9\ny = param("X", 4) # @tune 1..9', /a.py:1 and a.py:2 declare X differently/],
])('refuses %s', (text, message) => {
  expect(() => declaredParams(filesOf({ 'a.py': text }), ['python3 a.py'])).toThrow(message);
});

test('a program has the parameters of its own files, and not those of a copy or a neighbour', () => {
  const declare = (name, value) => `int x = param("${name}", ${value}); // @tune 1..9\nint main() {}\n`;
  const sources = filesOf({
    'main.cpp': `#include "lib/moves.h"\n${declare('A', 1)}`,
    'lib/moves.h': declare('B', 2),
    'submit.cpp': declare('A', 7),
    'greedy.py': 'print(1)',
  });
  for (const commands of [['./main'], ['./a.out', 'g++ main.cpp'], ['./a.out', 'make']])
    expect(declaredParams(sources, commands)).toMatchObject({ A: { default: 1 }, B: { default: 2 } });
  expect(Object.keys(declaredParams(sources, ['./submit']))).toEqual(['A']);
  expect(declaredParams(sources, ['python3 greedy.py', 'g++ main.cpp'])).toBeUndefined();
});

test('a misspelt name or a value of the wrong kind is refused', () => {
  const declared = { WIDTH: { kind: 'integer', min: 1, max: 9, default: 3 } };
  expect(checkDeclared(declared, { WIDTH: '20' })).toEqual({ WIDTH: 20 });
  expect(() => checkDeclared(declared, { WDITH: 2 })).toThrow(/unknown parameter "WDITH"/);
  expect(() => checkDeclared(declared, { WIDTH: 0.5 })).toThrow(/whole number/);
});

test.each([
  [
    './target/release/ahc',
    'cargo build --manifest-path tools/Cargo.toml --bin gen && javac Main.java && g++ a.cpp && cargo build',
    'src/main.rs src/lib.rs src/moves/mod.rs',
  ],
  ['./target/release/beam', 'cargo build', 'src/bin/beam.rs src/lib.rs src/moves/mod.rs'],
  ['./solver', 'g++ -o old old.cpp && g++ -O2 -o solver a.cpp', 'a.cpp'],
  ['./a.out', 'g++ -o old old.cpp; g++ a.cpp', 'a.cpp'],
  ['./old', 'make', 'old.cpp'],
  ['python3 v3/solver.py', '', 'v3/solver.py v3/steps/__init__.py'],
  ['python3 solver.py', '', 'solver.py steps/__init__.py'],
  ['java -cp classes Main', 'javac -d classes Main.java', 'Main.java Knobs.java'],
  ['./run {instance} {params}', '', ''],
])('%s, built by %s, has the parameters of %s', (command, build, expected) => {
  const files = {
    ...{ 'src/main.rs': 'use ahc::solve;', 'src/lib.rs': 'mod moves;', 'src/moves/mod.rs': '', 'src/bin/beam.rs': '' },
    ...{
      'tools/src/bin/gen.rs': '',
      'tools/src/lib.rs': '',
      'a.cpp': '// unlike old.cpp',
      'old.cpp': '',
      'old.py': '',
    },
    ...{
      'solver.py': 'import steps',
      'steps/__init__.py': '',
      'v3/solver.py': 'import steps',
      'v3/steps/__init__.py': '',
    },
    ...{ 'Main.java': 'int n = Knobs.X;', 'Knobs.java': '' },
  };
  const declaring = Object.entries(files).map(([path, text]) => [path, `${text}\nx = param("X", 1) // @tune 1..9`]);
  const found = findDeclarations(filesOf(Object.fromEntries(declaring)), [command, build]);
  expect(found.map(({ file }) => file).join(' ')).toBe(expected);
});

test('a sweep spans the range, and has the default', () => {
  expect(valuesToSweep({ kind: 'real', min: 0, max: 1, default: 0.2 }).join()).toBe('0,0.2,0.25,0.5,0.75,1');
  expect(valuesToSweep({ kind: 'integer', min: 1, max: 10_000, log: true, default: 10 }).join()).toBe(
    '1,10,100,1000,10000',
  );
});
