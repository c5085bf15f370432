import { InputError } from '../../problems/input-error.ts';
import type { CaseChoice, CaseOption, Problem } from '../../problems/problem.ts';
import { parseNumber, parseRange, parseWhole, splitList } from './values.ts';

/** Settings of a problem's generator, as typed: `{ n: '8..11', colors: 5 }`. */
export type CaseOptions = Record<string, string | number>;

export function describeOption(option: CaseOption): string {
  return option.kind === 'choice' ? option.values.join(', ') : `${option.min} to ${option.max}`;
}

function parseEnd(flag: string, option: Exclude<CaseOption, { kind: 'choice' }>, text: string): number {
  if (option.kind === 'integer') return parseWhole(flag, text, option.min, option.max);
  const value = parseNumber(text);
  if (value >= option.min && value <= option.max) return value;
  throw new InputError(`${flag} must be ${describeOption(option)}, got ${text}`);
}

/** Checks the settings against those that the problem declares. */
export function parseChoice({ name: problem, options = {} }: Problem, given: CaseOptions = {}): CaseChoice {
  const choice: CaseChoice = { ranges: {}, choices: {} };
  for (const [name, typed] of Object.entries(given)) {
    const flag = `--${name}`;
    if (!Object.hasOwn(options, name)) {
      const valid = Object.keys(options).map((known) => `--${known}`);
      const own = valid.length > 0 ? `${valid.join(', ')} and ` : '';
      throw new InputError(`unknown option ${flag}; ${problem} takes ${own}the flags in --help`);
    }
    const option = options[name];
    if (option.kind !== 'choice') {
      choice.ranges[name] = parseRange(flag, String(typed), (end) => parseEnd(flag, option, end));
      continue;
    }
    const words = splitList(typed);
    const values = option.values.filter((value) => words.some((word) => word.toLowerCase() === value.toLowerCase()));
    if (values.length === 0 || values.length < new Set(words).size) {
      throw new InputError(`${flag} must be among ${describeOption(option)}; got ${typed}`);
    }
    choice.choices[name] = values;
  }
  return choice;
}

/** The flags that give this choice again. */
export function choiceFlags({ ranges, choices }: CaseChoice): string[] {
  return [
    ...Object.entries(ranges).flatMap(([name, range]) => [`--${name}`, [...new Set(range)].join('..')]),
    ...Object.entries(choices).flatMap(([name, values]) => [`--${name}`, String(values)]),
  ];
}
