// answers.jsonl.gz is a series of gzip members, each with the JSON lines of the jobs that were recorded together.
// A row of results.csv points at its member, so one answer is read without the rest, and `zcat` reads them all.

import { join } from 'node:path';
import { constants, gunzipSync, gzipSync } from 'node:zlib';
import { InputError, messageOf } from '../../problems/input-error.ts';
import type { JobResult } from '../core/job.ts';
import { type Result, RUN_FILES, type Transcript } from '../core/result.ts';
import { variantKey } from '../core/variant.ts';
import { readBytes } from './live-results.ts';

export type JobIdentity = Pick<Result, 'strategy' | 'version' | 'budget' | 'work' | 'case' | 'repeat'>;

/** Tells the jobs of a run apart. */
export function jobKey(job: JobIdentity): string {
  return JSON.stringify([variantKey(job), job.case, job.repeat]);
}

/** A job's line. Format 1 has no score in it. */
type Line = JobIdentity & Transcript & { score?: number };

export function identityOfJob({ strategy, case: name, repeat, version, budget, work }: Result): JobIdentity {
  return { strategy, case: name, repeat, version, budget, work };
}

/** One gzip member with a JSON line for each value. */
export function packLines(values: readonly unknown[]): Buffer {
  return gzipSync(values.map((value) => `${JSON.stringify(value)}\n`).join(''), { level: constants.Z_BEST_SPEED });
}

export function packAnswers(jobs: readonly JobResult[]): Buffer {
  return packLines(
    jobs.map(({ result, transcript: { reason, trace, log, answer, files } }) =>
      Object.assign(identityOfJob(result), { score: result.score, reason, trace, log, answer, files }),
    ),
  );
}

function unpack(file: string, at: number, bytes: number): Map<string, Line> {
  const texts = gunzipSync(readBytes(file, at, bytes))
    .toString()
    .trimEnd()
    .split('\n');
  return new Map(texts.map((text): Line => JSON.parse(text)).map((line) => [jobKey(line), line]));
}

/** Reads the answers and logs of a run. Asking in the order of results.csv unpacks each member once. */
export class AnswerReader {
  private readonly file: string;
  private member?: { at: number; lines: Map<string, Line> };

  constructor(runFolder: string) {
    this.file = join(runFolder, RUN_FILES.answers);
  }

  /** False where a study has kept only the job's row. */
  has({ answerBytes }: Result): boolean {
    return answerBytes !== undefined && answerBytes > 0;
  }

  /** Throws an `InputError` if the run does not hold this job's answer. */
  read(result: Result): Transcript {
    const { answer, log, reason, trace, files } = this.readLine(result);
    return { answer, log, reason, trace, files };
  }

  readLine(result: Result): Line {
    const { answerAt: at, answerBytes: bytes } = result;
    const missing = `${this.file} has no answer of ${result.strategy} for case ${result.case}`;
    if (bytes === 0) throw new InputError(`${missing}: a long study keeps them all only with --keep-answers`);
    if (at === undefined || bytes === undefined) throw new InputError(missing);
    try {
      if (this.member?.at !== at) this.member = { at, lines: unpack(this.file, at, bytes) };
    } catch (error) {
      throw new InputError(`${missing}: ${messageOf(error)}`);
    }
    const line = this.member.lines.get(jobKey(result));
    if (line === undefined) throw new InputError(missing);
    return line;
  }
}
