// Where runs and workers find each other. The server holds:
//
//   stratbench:runs            a hash: for each run, its coordinator's sitting and when that was last heard
//   stratbench:<run>:posting   what the run needs of a worker
//   stratbench:<run>:...       the run's BullMQ queue
//
// Workers report on a channel of the sitting, and so own no keys.
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Posting } from './messages.ts';

export const PREFIX = 'stratbench';
const RUNS = `${PREFIX}:runs`;

/** Coordinators and workers make themselves known this often. */
export const BEAT_MS = 500;
/** A worker that is silent for this long loses its units. */
export const LOCK_MS = 10_000;
/** A run whose coordinator was killed this long ago is removed by the next one to start. */
const ABANDONED_MS = 7 * 24 * 3_600_000;
/** Each of BullMQ's events holds a whole result, and nobody reads them. */
const KEPT_EVENTS = 1;

export interface Listing {
  run: string;
  /** Differs for each coordinator that takes the run up. */
  sitting: string;
  heardAt: number;
}

const postingKey = (run: string): string => `${PREFIX}:${run}:posting`;

export const reportChannel = (sitting: string): string => `${PREFIX}:${sitting}`;

export function queueOf(redis: Redis, run: string): Queue {
  const queue = new Queue(run, { connection: redis, prefix: PREFIX, streams: { events: { maxLen: KEPT_EVENTS } } });
  // A lost connection shows as silence, and any other error in the call that it concerns.
  return queue.on('error', () => {});
}

/** Lists a run, or says that it is still wanted. Returns whether the server did not know it. */
export async function list(redis: Redis, run: string, sitting: string): Promise<boolean> {
  return (await redis.hset(RUNS, run, `${sitting} ${Date.now()}`)) > 0;
}

export async function listings(redis: Redis): Promise<Listing[]> {
  return Object.entries(await redis.hgetall(RUNS)).flatMap(([run, text]) => {
    const [sitting, heardAt] = text.split(' ');
    return /^\w+$/.test(run) ? [{ run, sitting, heardAt: Number(heardAt) }] : [];
  });
}

export async function post(redis: Redis, run: string, posting: Posting): Promise<void> {
  await redis.set(postingKey(run), JSON.stringify(posting));
}

export function readPosting(redis: Redis, run: string): Promise<string | null> {
  return redis.get(postingKey(run));
}

/** Removes every key of a run. The listing goes last, so that a removal that is cut short is finished one day. */
export async function withdraw(redis: Redis, queue: Queue): Promise<void> {
  await queue.obliterate({ force: true });
  await redis.multi().del(postingKey(queue.name)).hdel(RUNS, queue.name).exec();
}

export async function withdrawAbandoned(redis: Redis, except: string): Promise<void> {
  for (const { run, heardAt } of await listings(redis)) {
    if (run === except || !(Date.now() - heardAt > ABANDONED_MS)) continue;
    const queue = queueOf(redis, run);
    await withdraw(redis, queue).finally(() => queue.close());
  }
}
