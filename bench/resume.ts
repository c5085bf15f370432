import { type BatchOutcome, finishBatch } from './batch/batch.ts';
import type { SessionOptions } from './session/session.ts';
import { RunFolder } from './store/run-folder.ts';
import { finishStudy, type StudyOutcome } from './tune/study/driver.ts';

/** Finishes an interrupted batch or study, with the code that it began with. A finished one is only summed up again. */
export async function resume(folder: string, options: SessionOptions = {}): Promise<BatchOutcome | StudyOutcome> {
  const run = await RunFolder.open(folder);
  try {
    return await (run.manifest.kind === 'study' ? finishStudy : finishBatch)(run, options);
  } finally {
    run.close();
  }
}
