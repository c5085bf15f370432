import { basename } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import type { Direction } from '../../../problems/problem.ts';
import { registry } from '../../../strategies/registry.ts';
import { parseDuration } from '../../core/values.ts';
import { commandLine } from '../../process/shell.ts';
import { CONFIG_FILE } from '../setup.ts';
import { createFile, literal } from './create-file.ts';
import { findAtCoderTools, findJar, findSolver } from './survey.ts';

interface InitRequest {
  contest: 'atcoder' | 'topcoder';
  name?: string;
  better?: Direction;
  budget?: string;
}

/** What a kind of contest puts into the config. */
interface Part {
  budget: string;
  seeds: string;
  lines: string[];
  builds: (string | undefined)[];
  missing: string[];
}

function atCoder(): Part {
  const { found, missing } = findAtCoderTools();
  const { generator, cases = '', scorer, isInteractive } = found;
  const lines = [
    ...(generator
      ? [
          '// {seeds} is a file with one seed. The generator runs in a temporary folder, so your in/ stays as it is.',
          `generator: ${literal(`${generator.command} {seeds}`)},`,
        ]
      : ['// Seed 7 is the file 0007.txt.', `cases: ${literal(cases)},`]),
    ...(isInteractive
      ? [
          '// The tester starts your program, and gets the case on stdin.',
          `tester: ${literal(`${scorer.command} {solver}`)},`,
        ]
      : [
          "// For an interactive problem, replace it by: tester: 'tools/target/release/tester {solver}',",
          `judge: ${literal(`${scorer.command} {case} {answer}`)},`,
        ]),
    '// The tools print "Score = 0" for a wrong answer, or panic (status 101) on one that they cannot read.',
    'invalid: { score: 0, exitStatus: 101 },',
    "// Name the first numbers of a case, to group results with `show --by n`: firstWords: ['n', 'm'],",
  ];
  return { budget: '2s', seeds: '0-9', lines, builds: [generator?.build, scorer.build], missing };
}

function topCoder(): Part {
  const { found: jar, missing } = findJar();
  const lines = [
    '// The limit covers the tester and your program together.',
    'memoryMb: 2048,',
    'firstSeed: 1,',
    '// The tester makes the case from the seed, starts your program and scores it.',
    `tester: ${literal(`${commandLine(['java', '-jar', jar])} -exec {solver} -seed {seed} -novis`)},`,
    'invalid: { score: -1 },',
    `// Print "[DATA] n = 20" on stderr and list it, to group results with \`show --by n\`: features: ['n'],`,
  ];
  return { budget: '10s', seeds: '1-10', lines, builds: [], missing };
}

function chooseName(given: string | undefined): string {
  const isTaken = (name: string): boolean => registry.some(({ problem }) => problem.name === name);
  const cleaned = (name: string): string => name.replace(/[^\w-]+/g, '-').replace(/^-+|-+$/g, '');
  if (given === undefined) {
    const name = cleaned(basename(process.cwd()));
    return name === '' || isTaken(name) ? 'contest' : name;
  }
  if (given !== '' && cleaned(given) === given && !isTaken(given)) return given;
  throw new InputError(`--name must be letters, digits, - and _, and not a built-in problem's; got "${given}"`);
}

/** Writes a config for the tools and the solver in the current folder, and returns what to tell the user. */
export function initConfig({ contest, name: given, better, budget }: InitRequest): string {
  const name = chooseName(given);
  const part = contest === 'atcoder' ? atCoder() : topCoder();
  const solver = findSolver();
  const build = [...new Set([...part.builds, solver.found.build])].filter(Boolean).join(' && ');
  const source = `// Every field is described in node_modules/stratbench/docs/problems.md.
import { commandProblem, defineConfig } from 'stratbench';

export const problem = commandProblem({
  name: ${literal(name)},
  // 'higher' or 'lower', as the statement says of the score that the tools print.
  better: '${better ?? 'higher'}',
  // The time limit. Your program finds it in STRATBENCH_BUDGET_MS.
  budgetMs: ${parseDuration('--budget', budget ?? part.budget)},
  ${part.lines.join('\n  ')}
});

export default defineConfig({
  problems: [
    {
      problem,
      // Runs once before each batch or study.
      ${build === '' ? "// build: 'make'," : `build: ${literal(build)},`}
      // The programs that compete, by label.
      programs: { main: ${literal(solver.found.command)} },
      // 'relative' divides by each case's best score; 'rank' counts only who beat whom.
      scoring: 'relative',
    },
  ],
});
`;
  createFile(CONFIG_FILE, source, 'edit it, or move it away first');
  return [
    `Wrote ${CONFIG_FILE} for the problem ${name}, with the program ${solver.found.command}.`,
    ...[...part.missing, ...solver.missing].map((what) => `Not found: ${what}, or edit the config.`),
    ...(better ? [] : ["It takes higher scores for better: if the contest's are costs, set better: 'lower'."]),
    `Play it with:\n  npx stratbench run ${name} --seeds ${part.seeds}`,
  ].join('\n');
}
