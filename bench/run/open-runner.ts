import { Pool } from '../pool/pool.ts';
import type { Runner } from '../pool/runner.ts';
import type { RunFolder } from '../store/run-folder.ts';
import { chooseThreads } from './begin.ts';
import type { SessionOptions } from './session.ts';

/** Where a run's jobs are played. */
export async function openRunner(run: RunFolder, options: SessionOptions): Promise<Runner> {
  return new Pool(await chooseThreads(options.threads ?? run.manifest.threads));
}
