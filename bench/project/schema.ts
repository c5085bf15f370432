import { inspect } from 'node:util';
import * as z from 'zod';
import { InputError } from '../../problems/input-error.ts';
import { SCORINGS } from '../core/scoring.ts';

export const DAY_MS = 24 * 3_600_000;

/** An object without further fields, so that a mistyped one is named. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape, rule: string): z.ZodObject<Shape> {
  const known = `its fields are ${Object.keys(shape).join(', ')}`;
  return z.strictObject(shape, { error: ({ code }) => (code === 'unrecognized_keys' ? known : rule) });
}

export function whole(min: number, max: number): z.ZodNumber {
  const rule = `a whole number from ${min} to ${max}`;
  return z.number(rule).refine((value) => Number.isInteger(value) && value >= min && value <= max, rule);
}

export function text(rule: string, pattern = /\S/): z.ZodString {
  return z.string(rule).regex(pattern, rule);
}

const method = z.custom((value) => typeof value === 'function', 'a function');
export const command = text('a shell command');
const name = text('a name of letters, digits, - and _', /^[\p{L}\d_][\p{L}\d_-]*$/u);

export const common = {
  name,
  about: z.string('a text').optional(),
  better: z.enum(['higher', 'lower'], "'higher' or 'lower'"),
  budgetMs: whole(1, 20 * DAY_MS).optional(),
  memoryMb: whole(16, 2 ** 20).optional(),
  firstSeed: whole(0, 2 ** 32 - 1).optional(),
};

const about = z.string('a text').optional();
const caseOption = z.union(
  [
    z.object({ kind: z.literal('choice'), values: z.array(z.string()).min(1), about }),
    z.object({ kind: z.enum(['integer', 'real']), min: z.number(), max: z.number(), about }),
  ],
  "{ kind: 'integer' or 'real', min, max } or { kind: 'choice', values }",
);

export const problemSchema = fields(
  {
    ...common,
    budgetMs: common.budgetMs.unwrap(),
    memoryMb: common.memoryMb.unwrap(),
    options: z.record(z.string(), caseOption, 'an object').optional(),
    generate: method,
    parse: method,
    format: method,
    isWhole: method.optional(),
    features: method,
    formatAnswer: method,
    judge: method,
    dataIn: method.optional(),
  },
  'the result of defineProblem or commandProblem',
);

const strategy = z.looseObject(
  { name, problem: z.string('set by defineStrategy'), params: z.looseObject({}, 'an object'), solve: method },
  'the result of defineStrategy',
);

const patterns = z.array(text('a path or a pattern'), "a list, as in ['src/**', 'weights.bin']");
const program = z.union(
  [command, fields({ command, sources: patterns.optional() }, 'an object')],
  "a shell command, or { command, sources: ['src/**'] }",
);

const entry = fields(
  {
    problem: z.looseObject({}, 'the result of defineProblem or commandProblem'),
    strategies: z.array(strategy, 'a list').optional(),
    programs: z.record(z.string(), program, "an object, as in { main: './main' }").optional(),
    build: command.optional(),
    toolSources: patterns.optional(),
    env: z.array(text('the name of a variable', /^[A-Za-z_]\w*$/), "a list, as in ['LICENSE_SERVER']").optional(),
    scoring: z.enum(SCORINGS, "'relative', 'rank', 'raw' or 'log'").optional(),
    bestKnown: z.union([z.string(), z.record(z.string(), z.number())], 'a CSV file, or numbers by case').optional(),
  },
  'an object, as in { problem, strategies }',
);

export const configSchema = fields({ problems: z.array(entry, 'a list') }, 'an object');

const figure = z.number('a finite number');
export const featuresSchema = z.record(
  z.string(),
  z.union([figure, z.string()], 'a finite number or a text'),
  'an object, as in { n: 10 }',
);

export const verdictSchema = z.discriminatedUnion(
  'valid',
  [
    z.object({
      valid: z.literal(true),
      // The answer may be to blame for a score that is not finite.
      score: z.custom((value) => typeof value === 'number', 'a number'),
      measures: z.record(z.string(), z.union([figure, z.nan()], 'a finite number'), 'an object of numbers').optional(),
      features: featuresSchema.optional(),
    }),
    z.object({ valid: z.literal(false), reason: z.string('a text'), features: featuresSchema.optional() }),
  ],
  '{ valid: true, score } or { valid: false, reason }',
);

/** Throws the first rule that `value` breaks. `place` names the value. */
export function check(schema: z.ZodType, value: unknown, place: string, Fault = InputError): void {
  const issues = schema.safeParse(value).error?.issues;
  if (issues === undefined) return;
  // A mistyped field explains a missing one.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = issue.code === 'invalid_union' && issue.path.at(-1) === 'valid' ? [] : issue.path;
  const where = [place, z.core.toDotPath(path)].filter(Boolean).join('.') || 'the config';
  if (issue.code === 'unrecognized_keys') throw new Fault(`${where} has no field "${issue.keys[0]}"; ${issue.message}`);
  const got = path.reduce((owner, key) => (owner as Record<PropertyKey, unknown>)[key], value);
  const shown = inspect(got, {
    depth: 0,
    breakLength: Number.POSITIVE_INFINITY,
    maxArrayLength: 5,
    maxStringLength: 80,
  });
  throw new Fault(`${where} must be ${issue.message}, got ${got === undefined ? 'nothing' : shown}`);
}
