import { basename } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import type { Direction } from '../../../problems/problem.ts';
import { registry } from '../../../strategies/registry.ts';
import type { Scoring } from '../../core/manifest.ts';
import { parseDuration } from '../../core/values.ts';
import { commandLine } from '../../process/shell.ts';
import { CONFIG_FILE } from '../setup.ts';
import { createFile, literal } from './create-file.ts';
import { findAtCoderTools, findJar, findSolver, type Program } from './survey.ts';

interface InitRequest {
  contest: 'atcoder' | 'topcoder';
  name?: string;
  better?: Direction;
  scoring?: Scoring;
  budget?: string;
}

/** What a kind of contest puts into the config. */
interface Part {
  budget: string;
  seeds: string;
  /** Set if the tools show it. */
  better?: Direction;
  lines: string[];
  builds: (string | undefined)[];
  missing: string[];
  notes?: string[];
}

/** The flags by which a generator fixes a value of the case, as in `#[clap(long = "N")] N: Option<usize>`. */
function generatorOptions(source = ''): string[] {
  const declared = /#\[(?:clap|arg)\(([^\]]*\blong\b[^\]]*)\)\]\s*(?:\/\/.*\s*)*(?:pub )?(\w+): Option</g;
  return [...source.matchAll(declared)].map(
    ([, settings, field]) => /long\s*=\s*"(.+?)"/.exec(settings)?.[1] ?? field.toLowerCase().replaceAll('_', '-'),
  );
}

function generatorLines({ command, source }: Program): string[] {
  const options = generatorOptions(source);
  const readsStdin = source !== undefined && /stdin|input!/.test(source) && !/args\(\)|Parser/.test(source);
  return [
    '// {seeds} is a file with one seed. The generator runs in a copy of this folder, so your in/ stays as it is.',
    `generator: ${literal(`${command}${readsStdin ? ' <' : ''} {seeds}${options.length > 0 ? ' {options}' : ''}`)},`,
    ...(options.length > 0 ? [`options: [${options.map(literal).join(', ')}],`] : []),
  ];
}

function atCoder(): Part {
  const { found, missing } = findAtCoderTools();
  const { generator, cases = '', scorer, isInteractive, visualizer } = found;
  const takesFile = /<input[^>]*> <command>/.test(scorer.source ?? '');
  const lines = [
    '// AtCoder lets the stack use the whole memory limit.',
    'stackMb: 1024,',
    ...(generator ? generatorLines(generator) : ['// Seed 7 is the file 0007.txt.', `cases: ${literal(cases)},`]),
    ...(isInteractive
      ? [
          '// The tester starts your program.',
          `tester: ${literal(`${scorer.command}${takesFile ? ' {case}' : ''} {solver}`)},`,
        ]
      : [`judge: ${literal(`${scorer.command} {case} {answer}`)},`]),
    ...(visualizer ? [`visualizer: ${literal(`${visualizer.command} {case} {answer}`)},`] : []),
    '// The tools score a wrong answer 0 and say why, or panic (status 101) on one that they cannot read.',
    'invalid: { explainedScore: 0, exitStatus: 101 },',
  ];
  const better = /Total Cost/.test(scorer.source ?? '') ? 'lower' : undefined;
  const instead = cases ? `the cases come from ${cases}` : 'put its cases into a folder, and name that in `cases`';
  const notes = found.ignoresSeeds ? [`The generator reads no seeds, so ${instead}.`] : [];
  return { budget: '2s', seeds: '0-9', better, lines, builds: [generator?.build, scorer.build], missing, notes };
}

function topCoder(): Part {
  const { found: jar, missing } = findJar();
  const lines = [
    '// Seed 0 would be another case on every run.',
    'firstSeed: 1,',
    '// The tester makes the case from the seed, starts your program and scores it.',
    "// To fix N with --N 20, add {options:-% } to it, and options: ['N'].",
    `tester: ${literal(`${commandLine(['java', '-jar', jar])} -exec {solver} -seed {seed} -novis`)},`,
    'invalid: { score: -1 },',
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
export function initConfig({ contest, name: given, budget, ...asked }: InitRequest): string {
  const name = chooseName(given);
  const part = contest === 'atcoder' ? atCoder() : topCoder();
  const better = asked.better ?? part.better;
  // AtCoder sums raw scores as a rule, and turns costs into relative scores.
  const scoring = asked.scoring ?? (contest === 'atcoder' && better !== 'lower' ? 'raw' : 'relative');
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
  // Name the first numbers of a case, to group results with \`show --by n\`: firstWords: ['n', 'm'],
});

export default defineConfig({
  problems: [
    {
      problem,
      // Runs once before each batch or study.
      ${build === '' ? "// build: 'make'," : `build: ${literal(build)},`}
      // The programs that compete, by label.
      programs: { main: ${literal(solver.found.command)} },
      // As the contest ranks: 'raw' sums the scores, 'relative' divides each by the case's best; or 'log', or 'rank'.
      scoring: '${scoring}',
    },
  ],
});
`;
  createFile(CONFIG_FILE, source, 'edit it, or move it away first');
  return [
    `Wrote ${CONFIG_FILE} for the problem ${name}, with the program ${solver.found.command}.`,
    ...[...part.missing, ...solver.missing].map((what) => `Not found: ${what}, or edit the config.`),
    ...(part.notes ?? []),
    ...(better ? [] : ["It takes higher scores for better: if the contest's are costs, set better: 'lower'."]),
    ...(asked.scoring
      ? []
      : [
          `It ranks by ${scoring} scores: if the statement says otherwise, set scoring: '${scoring === 'raw' ? 'relative' : 'raw'}'.`,
        ]),
    `Play it with:\n  npx stratbench run ${name} --seeds ${part.seeds}`,
  ].join('\n');
}
