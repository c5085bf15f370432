import { messageOf } from '../../problems/input-error.ts';
import { SILENT } from '../core/reporter.ts';
import { Pool } from '../runners/local/pool.ts';
import { chosenQueue, NO_QUEUE, parseAddress } from '../runners/queue/address.ts';
import type { Runner } from '../runners/runner.ts';
import type { RunFolder } from '../store/run-folder.ts';
import { commandLine } from './failure-note.ts';
import { chooseThreads } from './plan.ts';
import type { SessionOptions } from './session.ts';

/** Where a run's jobs are played. */
export async function openRunner(run: RunFolder, options: SessionOptions): Promise<Runner> {
  const queue = chosenQueue(options.queue, run.manifest);
  if (queue === undefined) return new Pool(await chooseThreads(options.threads ?? run.manifest.threads));
  const { QueueRunner } = await import('../runners/queue/queue-runner.ts');
  try {
    return await QueueRunner.open(run, parseAddress(queue), options.reporter ?? SILENT);
  } catch (error) {
    const command = commandLine(['stratbench', 'resume', run.path, '--queue', NO_QUEUE]);
    throw Object.assign(error as Error, { message: `${messageOf(error)}\nTo go on without a server: ${command}` });
  }
}
