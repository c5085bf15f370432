import { InputError } from '../problems/input-error.ts';
import { type BatchOutcome, finishBatch } from './batch/batch.ts';
import type { SessionOptions } from './session/session.ts';
import { RunFolder } from './store/run-folder.ts';
import { finishStudy, type StudyOutcome } from './tune/study/driver.ts';

export interface ResumeOptions extends SessionOptions {
  /** More time for a study, as in `2h`. */
  for?: string;
  /** More jobs for a study. */
  jobs?: string | number;
}

/** Finishes an interrupted batch or study, with the code that it began with. A finished one is only summed up again. */
export async function resume(folder: string, options: ResumeOptions = {}): Promise<BatchOutcome | StudyOutcome> {
  const run = await RunFolder.open(folder);
  try {
    if (run.manifest.kind === 'batch' && (options.for ?? options.jobs) !== undefined) {
      throw new InputError(`${folder} is a batch: --for and --jobs extend a study`);
    }
    return await (run.manifest.kind === 'study' ? finishStudy : finishBatch)(run, options);
  } finally {
    run.close();
  }
}
