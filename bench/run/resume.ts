import { RunFolder } from '../store/run-folder.ts';
import { type BatchOutcome, finishBatch } from './batch.ts';
import type { SessionOptions } from './session.ts';

/** Finishes an interrupted batch, with the code that it began with. A finished one is only summed up again. */
export async function resume(folder: string, options: SessionOptions = {}): Promise<BatchOutcome> {
  const run = await RunFolder.open(folder);
  try {
    return await finishBatch(run, options);
  } finally {
    run.close();
  }
}
