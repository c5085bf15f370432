// All that crosses the queue. Each side checks what it reads: the other may be any program that knows the password.

import { basename, resolve } from 'node:path';
import { z } from 'zod';
import type { ParamValues } from '../../../strategies/params.ts';
import { type CappedVariant, type JobResult, resultOf } from '../../core/job.ts';
import type { ProblemRecord } from '../../core/manifest.ts';
import { STATUSES } from '../../core/result.ts';
import { MAX_ANSWER_BYTES, MAX_CASE_BYTES } from '../../core/text.ts';
import type { Variant } from '../../core/variant.ts';
import type { CaseJobs } from '../runner.ts';

/** Raise it with any change that a worker or a coordinator of the version before would misread. */
export const PROTOCOL = 3;

/** Timers can't wait longer. */
const LONGEST_MS = 2 ** 31 - 2 ** 24;

const name = z.string().max(1000);
const count = z.int().nonnegative();
const amount = z.number().nonnegative();
const range = z.tuple([z.number(), z.number()]).readonly();
const words = z.array(name).readonly();
const params = z.record(name, z.union([z.number(), z.string(), z.boolean()]));

/** A variant by name and by a hash that is the same on every machine. A `file` parameter holds the hash of the file's content. */
const variantSpec = z.object({
  kind: z.enum(['registered', 'file', 'program']),
  name,
  code: name,
  version: name,
  params,
  presets: z.array(z.object({ when: z.record(name, z.union([range, words])), params })).optional(),
  budgetMs: z.number().min(1).max(LONGEST_MS),
  work: z.int().positive().optional(),
  capMs: z.number().positive().max(LONGEST_MS).optional(),
});
export type VariantSpec = z.infer<typeof variantSpec>;

/** A run, as its coordinator offers it to the workers. */
export const runSpec = z.object({
  protocol: z.literal(PROTOCOL, 'the two run different versions of stratbench'),
  problem: name,
  code: name,
  memoryMb: count,
  choice: z.object({ ranges: z.record(name, range.optional()), choices: z.record(name, words.optional()) }),
  rngSeed: count,
  entries: z.array(variantSpec),
});
export type RunSpec = z.infer<typeof runSpec>;

/** The data of a BullMQ job: one case with its variants. */
export const task = z.object({
  case: z.union([
    z.object({ name, seed: z.number().nonnegative() }),
    z.object({ name, text: z.string().max(MAX_CASE_BYTES) }),
  ]),
  repeat: count,
  entries: z.array(variantSpec).min(1),
});
export type Task = z.infer<typeof task>;

const row = z.object({
  status: z.enum(STATUSES),
  score: z.number(),
  exactScore: z
    .string()
    .regex(/^-?\d{1,400}$/)
    .optional(),
  ms: amount.optional(),
  cpuMs: amount.optional(),
  peakMb: amount.optional(),
  isStarved: z.boolean().optional(),
  rngSeed: count.optional(),
  // JSON writes a figure that is not finite as null.
  features: z.record(z.string(), z.union([z.number(), z.string(), z.null()])),
  measures: z.record(z.string(), z.number().nullable()),
  input: name.optional(),
  answer: z.string().max(MAX_ANSWER_BYTES),
  log: z.string(),
  reason: z.string().optional(),
  trace: z.array(z.tuple([amount, z.number()])).optional(),
  files: z.record(name, z.base64()).optional(),
});
export type Row = z.infer<typeof row>;

export const hostName = z.string().regex(/^[^\p{C}\s]{1,255}$/u, 'must be one word');

/** The return value of a BullMQ job: a row for each entry. */
export const taskResult = z.object({ host: hostName, rows: z.array(row) });
export type TaskResult = z.infer<typeof taskResult>;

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

/** A program's `code` also covers what is installed on one machine, which its workers need not share. */
export function portableCodeOf({ source, code }: Variant): string {
  return source.kind === 'program' ? (source.portableCode ?? code) : code;
}

export function portableRulesOf({ tools, code }: ProblemRecord): string {
  return tools?.portableCode ?? code;
}

export function specOf(variant: CappedVariant): VariantSpec {
  const { source, version, params, presets, watched, budgetMs, work, capMs } = variant;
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
    ...{ code: portableCodeOf(variant), version, budgetMs, work, capMs },
    params: byContent(params),
    presets: presets?.map((preset) => ({ when: preset.when, params: byContent(preset.params) })),
  };
}

/** Reading it drops the fields that `row` does not name. */
export function rowOf({ result, transcript }: JobResult): Row {
  return { ...result, ...transcript };
}

function withoutNulls<Value>(values: Record<string, Value | null>): Record<string, Value> {
  return Object.fromEntries(Object.entries(values).filter((pair): pair is [string, Value] => pair[1] !== null));
}

/** Which job a row belongs to is for the coordinator to say, not the worker. */
export function jobResultOf(caseJobs: CaseJobs, variant: Variant, host: string, sent: Row): JobResult {
  const { features, measures, answer, log, reason, trace, files, ...figures } = sent;
  return {
    result: resultOf(variant, {
      ...figures,
      case: caseJobs.case.name,
      features: withoutNulls(features),
      measures: withoutNulls(measures),
      repeat: caseJobs.repeat,
      host,
    }),
    transcript: { answer, log, reason, trace, files },
  };
}
