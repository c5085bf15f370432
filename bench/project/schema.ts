// The shape of a config. Each message is the rule that a field must keep.
import { isAbsolute } from 'node:path';
import { inspect } from 'node:util';
import * as z from 'zod';
import { InputError } from '../../problems/input-error.ts';

const DAY_MS = 24 * 3_600_000;
/** Less than the time after which a worker counts as stuck. */
const MAX_TOOL_MS = 500_000;

/** An object without further fields, so that a mistyped one is named. */
function fields<Shape extends z.ZodRawShape>(shape: Shape, rule: string): z.ZodObject<Shape> {
  const known = `its fields are ${Object.keys(shape).join(', ')}`;
  return z.strictObject(shape, { error: ({ code }) => (code === 'unrecognized_keys' ? known : rule) });
}

function whole(min: number, max: number): z.ZodNumber {
  const rule = `a whole number from ${min} to ${max}`;
  return z.number(rule).refine((value) => Number.isInteger(value) && value >= min && value <= max, rule);
}

function text(rule: string, pattern = /\S/): z.ZodString {
  return z.string(rule).regex(pattern, rule);
}

function oneOrMore(item: z.ZodType, rule: string): z.ZodType {
  return z.union([item, z.array(item)], `${rule}, or a list of them`);
}

const method = z.custom((value) => typeof value === 'function', 'a function');
const command = text('a shell command');
const name = text('a name of letters, digits, - and _', /^[\p{L}\d_][\p{L}\d_-]*$/u);
const names = z.array(text('a name'), 'a list of names');
const pattern = z.instanceof(RegExp, { error: 'a regular expression' });

const common = {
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

export const commandsSchema = fields(
  {
    ...common,
    generator: command.optional(),
    writes: text('a folder')
      .refine((path) => !isAbsolute(path) && /^(?!.*\.\.).*[^./]/.test(path), 'a folder below where the generator runs')
      .optional(),
    cases: text('a folder').optional(),
    judge: command.optional(),
    tester: command.optional(),
    score: pattern
      .refine(({ source, flags }) => new RegExp(`${source}|`, flags).exec('')?.length !== 1, {
        error: 'a regular expression with a group for the score, as in /Cost = (\\S+)/',
      })
      .optional(),
    invalid: fields(
      {
        score: oneOrMore(z.number(), 'a number').optional(),
        exitStatus: oneOrMore(whole(1, 255), 'a whole number from 1 to 255').optional(),
        pattern: pattern.optional(),
      },
      'an object, as in { score: 0 }',
    ).optional(),
    firstWords: names.optional(),
    features: names.optional(),
    watch: z.array(text('a path'), 'a list of files').optional(),
    toolLimitMs: whole(1, MAX_TOOL_MS).optional(),
    overheadMs: whole(1, DAY_MS).optional(),
  },
  'an object',
);

const strategy = z.looseObject(
  { name, problem: z.string('set by defineStrategy'), params: z.looseObject({}, 'an object'), solve: method },
  'the result of defineStrategy',
);

const entry = fields(
  {
    problem: z.looseObject({}, 'the result of defineProblem or commandProblem'),
    strategies: z.array(strategy, 'a list').optional(),
    programs: z.record(z.string(), command, "an object, as in { main: './main' }").optional(),
    build: command.optional(),
    scoring: z.enum(['relative', 'rank'], "'relative' or 'rank'").optional(),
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
