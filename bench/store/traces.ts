// A batch keeps its traces a second time in traces.jsonl.gz, so that a report reads them without the answers.
import { appendFileSync, createReadStream, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { constants, createGunzip, gunzipSync, gzipSync } from 'node:zlib';
import type { JobResult } from '../core/job.ts';
import { replaceFile } from '../core/replace-file.ts';
import type { Trace } from '../core/result.ts';
import { identityOfJob, type JobIdentity, packLines } from './answers.ts';

const TRACES_FILE = 'traces.jsonl.gz';
/** Unpacks a file whose end is not written yet as far as it goes. */
const AS_FAR_AS_IT_GOES = { finishFlush: constants.Z_SYNC_FLUSH };

export function appendTraces(folder: string, jobs: readonly JobResult[]): void {
  const lines = jobs.flatMap(({ result, transcript: { trace } }) =>
    trace?.length ? { ...identityOfJob(result), trace } : [],
  );
  if (lines.length > 0) appendFileSync(join(folder, TRACES_FILE), packLines(lines));
}

/** Cuts off what a kill left half written. */
export function recoverTraces(folder: string): void {
  const file = join(folder, TRACES_FILE);
  if (!existsSync(file)) return;
  const packed = readFileSync(file);
  try {
    gunzipSync(packed);
  } catch {
    const lines = gunzipSync(packed, AS_FAR_AS_IT_GOES);
    replaceFile(file, gzipSync(lines.subarray(0, lines.lastIndexOf('\n') + 1)));
  }
}

/** A job that was played again after an interruption comes twice, and its later trace counts. */
export async function readTraces(folder: string, visit: (job: JobIdentity, trace: Trace) => void): Promise<void> {
  const file = join(folder, TRACES_FILE);
  if (!existsSync(file)) return;
  const input = pipeline(createReadStream(file), createGunzip(AS_FAR_AS_IT_GOES), () => {});
  for await (const line of createInterface({ input })) {
    if (!line.endsWith(']]}')) continue;
    const { trace, ...job } = JSON.parse(line);
    visit(job, trace);
  }
}
