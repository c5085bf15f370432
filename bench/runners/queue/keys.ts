// Where runs and workers find each other. The server holds:
//
//   stratbench:runs            a hash: for each run, its coordinator's id and when that was last heard
//   stratbench:<run>:spec      what the run needs of a worker
//   stratbench:<run>:...       the run's BullMQ queue
//
// Workers report on a channel of the coordinator, and so own no keys.
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { RunSpec } from './messages.ts';

export const PREFIX = 'stratbench';
const RUNS = `${PREFIX}:runs`;

/** Coordinators and workers make themselves known this often. */
export const BEAT_MS = 500;
/** A worker that is silent for this long loses its tasks. */
export const LOCK_MS = 10_000;
/** A run whose coordinator was killed this long ago is removed by the next one to start. */
const ABANDONED_MS = 7 * 24 * 3_600_000;
/** Each of BullMQ's events holds a whole result, and nobody reads them. */
const KEPT_EVENTS = 1;

export interface ListedRun {
  run: string;
  /** Differs for each coordinator that takes the run up. */
  coordinator: string;
  heardAt: number;
}

const runSpecKey = (run: string): string => `${PREFIX}:${run}:spec`;

export const reportChannel = (coordinator: string): string => `${PREFIX}:${coordinator}`;

export function queueOf(redis: Redis, run: string): Queue {
  const queue = new Queue(run, { connection: redis, prefix: PREFIX, streams: { events: { maxLen: KEPT_EVENTS } } });
  // A lost connection shows as silence, and any other error in the call that it concerns.
  return queue.on('error', () => {});
}

/** Lists a run, or says that it is still wanted. Returns whether the server did not know it. */
export async function list(redis: Redis, run: string, coordinator: string): Promise<boolean> {
  return (await redis.hset(RUNS, run, `${coordinator} ${Date.now()}`)) > 0;
}

export async function listings(redis: Redis): Promise<ListedRun[]> {
  return Object.entries(await redis.hgetall(RUNS)).flatMap(([run, text]) => {
    const [coordinator, heardAt] = text.split(' ');
    return /^\w+$/.test(run) ? [{ run, coordinator, heardAt: Number(heardAt) }] : [];
  });
}

export async function post(redis: Redis, run: string, runSpec: RunSpec): Promise<void> {
  await redis.set(runSpecKey(run), JSON.stringify(runSpec));
}

export function readRunSpec(redis: Redis, run: string): Promise<string | null> {
  return redis.get(runSpecKey(run));
}

/** Removes every key of a run. The listing goes last, so that a removal that is cut short is finished one day. */
export async function withdraw(redis: Redis, queue: Queue): Promise<void> {
  await queue.obliterate({ force: true });
  await redis.multi().del(runSpecKey(queue.name)).hdel(RUNS, queue.name).exec();
}

export async function withdrawAbandoned(redis: Redis, except: string): Promise<void> {
  for (const { run, heardAt } of await listings(redis)) {
    if (run === except || !(Date.now() - heardAt > ABANDONED_MS)) continue;
    const queue = queueOf(redis, run);
    await withdraw(redis, queue).finally(() => queue.close());
  }
}
