// All that crosses the queue. Each side checks what it reads: the other may be any program that knows the password.
import { basename, resolve } from 'node:path';
import { z } from 'zod';
import type { ParamValues } from '../../../strategies/params.ts';
import { FAILED_SCORE, STATUSES } from '../../core/result.ts';
import { MOST_ANSWER_BYTES, MOST_CASE_BYTES } from '../../core/text.ts';
import { allowanceColumns, type Player } from '../../core/variant.ts';
import type { Played } from '../../store/answers.ts';
import type { Unit } from '../runner.ts';

/** Raise it with any change that a worker or a coordinator of the version before would misread. */
export const PROTOCOL = 1;

/** Timers can't wait longer. */
const LONGEST_MS = 2 ** 31 - 2 ** 24;

const name = z.string().max(1000);
const count = z.int().nonnegative();
const range = z.tuple([z.number(), z.number()]).readonly();
const words = z.array(name).readonly();
const params = z.record(name, z.union([z.number(), z.string(), z.boolean()]));

/** A player by name and hash. A `file` parameter holds the hash of the file's content. */
const entry = z.object({
  kind: z.enum(['registered', 'file', 'program']),
  name,
  code: name,
  version: name,
  params,
  presets: z.array(z.object({ when: z.record(name, z.union([range, words])), params })).optional(),
  budgetMs: z.number().min(1).max(LONGEST_MS),
  work: z.int().positive().optional(),
});
export type Entry = z.infer<typeof entry>;

/** A run, as its coordinator offers it to the workers. */
export const posting = z.object({
  protocol: z.literal(PROTOCOL, 'the two run different versions of stratbench'),
  problem: name,
  code: name,
  choice: z.object({ ranges: z.record(name, range.optional()), choices: z.record(name, words.optional()) }),
  rngSeed: count,
  entries: z.array(entry),
});
export type Posting = z.infer<typeof posting>;

/** The data of a BullMQ job: one unit. */
export const task = z.object({
  case: z.union([z.object({ name, seed: count }), z.object({ name, text: z.string().max(MOST_CASE_BYTES) })]),
  repeat: count,
  entries: z.array(entry).min(1),
});
export type Task = z.infer<typeof task>;

const row = z.object({
  status: z.enum(STATUSES),
  score: z.number(),
  ms: z.number().nonnegative().optional(),
  // JSON writes a figure that is not finite as null.
  features: z.record(z.string(), z.union([z.number(), z.string(), z.null()])),
  measures: z.record(z.string(), z.number().nullable()),
  input: name.optional(),
  answer: z.string().max(MOST_ANSWER_BYTES),
  log: z.string(),
  reason: z.string().optional(),
});
export type Row = z.infer<typeof row>;

export const hostName = z.string().regex(/^[^\p{C}\s]{1,255}$/u, 'must be one word');

/** The return value of a BullMQ job: a row for each entry. */
export const outcome = z.object({ host: hostName, rows: z.array(row) });
export type Outcome = z.infer<typeof outcome>;

/** What a worker tells a run's coordinator on every beat. With no threads, it is leaving. */
export const report = z.object({
  id: name,
  host: hostName,
  threads: count,
  /** False while it still loads the run's code. */
  isDecided: z.boolean(),
  refusal: z.string().optional(),
});
export type Report = z.infer<typeof report>;

export function checked<Value>(schema: z.ZodType<Value>, what: string, value: unknown): Value {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Error(`${what} is unreadable: ${[path.join('.'), message].filter(Boolean).join(': ')}`);
}

export function entryOf({ source, code, version, params, presets, watched, budgetMs, work }: Player): Entry {
  const isFile = (param: string): boolean => source.kind !== 'program' && Object.hasOwn(watched, `${params[param]}`);
  const byContent = (values: ParamValues): ParamValues =>
    Object.fromEntries(
      Object.entries(values).map(([param, value]) => [
        param,
        isFile(param) && value !== '' ? (watched[resolve(`${value}`)] ?? 'unknown') : value,
      ]),
    );
  return {
    kind: source.kind,
    name: source.kind === 'file' ? basename(source.file) : source.name,
    ...{ code, version, budgetMs, work },
    params: byContent(params),
    presets: presets?.map((preset) => ({ when: preset.when, params: byContent(preset.params) })),
  };
}

export function rowOf({ result: { status, score, ms, features, measures, input }, transcript }: Played): Row {
  return { status, score, ms, features, measures, input, ...transcript };
}

function withoutNulls<Value>(values: Record<string, Value | null>): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).filter((pair): pair is [string, Value] => pair[1] !== null));
}

/** Which job a row belongs to is for the coordinator to say, not the worker. */
export function playedOf(unit: Unit, player: Player, host: string, sent: Row): Played {
  const { status, score, ms, features, measures, input, answer, log, reason } = sent;
  return {
    result: {
      strategy: player.label,
      case: unit.case.name,
      features: withoutNulls(features),
      score: status === 'ok' ? score : FAILED_SCORE,
      measures: withoutNulls(measures),
      repeat: unit.repeat,
      version: player.version,
      ...{ status, ms, host, input },
      ...allowanceColumns(player),
    },
    transcript: { answer, log, reason },
  };
}
