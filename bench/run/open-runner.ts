import { messageOf } from '../../problems/input-error.ts';
import { Pool } from '../pool/pool.ts';
import type { Runner } from '../pool/runner.ts';
import { chosenQueue, NO_QUEUE, parseAddress } from '../queue/address.ts';
import type { RunFolder } from '../store/run-folder.ts';
import { chooseThreads } from './begin.ts';
import { commandLine } from './failure-note.ts';
import { SILENT } from './reporter.ts';
import type { SessionOptions } from './session.ts';

/** Where a run's jobs are played. */
export async function openRunner(run: RunFolder, options: SessionOptions): Promise<Runner> {
  const queue = chosenQueue(options.queue, run.manifest);
  if (queue === undefined) return new Pool(await chooseThreads(options.threads ?? run.manifest.threads));
  const { QueueRunner } = await import('../queue/queue-runner.ts');
  try {
    return await QueueRunner.open(run, parseAddress(queue), options.reporter ?? SILENT);
  } catch (error) {
    const command = commandLine(['stratbench', 'resume', run.path, '--queue', NO_QUEUE]);
    throw Object.assign(error as Error, { message: `${messageOf(error)}\nTo go on without a server: ${command}` });
  }
}
