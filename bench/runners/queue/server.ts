// The connection to Redis or Valkey.
import { isIP } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import type { Reporter } from '../../core/reporter.ts';
import { PASSWORD_VARIABLE } from '../runner.ts';
import type { Address } from './address.ts';
import { BEAT_MS } from './keys.ts';

const CONNECT_MS = 5000;
const RECONNECT_MS = 500;
/** A connection that owes an answer for this long is opened anew: its other end may be gone without a word. */
const SOCKET_MS = 15_000;
/** How long a process that is ending waits for the server. */
export const PARTING_MS = 5000;

/** Settles like `promise`, or rejects once the server has had `ms` to answer. */
export async function answered<Value>(promise: Promise<Value>, ms: number): Promise<Value> {
  const timer = new AbortController();
  const silence = setTimeout(ms, undefined, timer).then(() => {
    throw new Error(`no answer within ${ms / 1000} s`);
  });
  return Promise.race([promise, silence]).finally(() => timer.abort());
}

function explained({ shown, password, isTls }: Address, error: unknown): Error {
  // Node reports a name with several addresses as one error without a message.
  const cause = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  if (/^(WRONGPASS|NOAUTH)/.test(cause)) {
    return new InputError(
      password === undefined
        ? `the server at ${shown} needs a password: set ${PASSWORD_VARIABLE}, or put it in the URL`
        : `the server at ${shown} refuses the password: it is wrong, or the user is`,
    );
  }
  // An error reply may quote the command that it answers, password and all.
  const told = password !== undefined && cause.includes(password) ? 'it refused the greeting' : cause;
  let hint = `Is Redis or Valkey running there, ${isTls ? 'with' : 'without'} TLS?`;
  if (/certificate/i.test(cause)) hint = 'To trust your own certificate, set NODE_EXTRA_CA_CERTS to its file.';
  return new Error(`cannot use the server at ${shown}: ${told}\n${hint}`);
}

async function evictionPolicy(redis: Redis, db: number): Promise<string | undefined> {
  await redis.connect();
  // The greeting passes over a database that the server lacks.
  if (db !== 0) await redis.select(db);
  return /^maxmemory_policy:(\S+)/m.exec(await redis.info('memory'))?.[1];
}

/** Fails within seconds if the server can't be used. Once open, it reconnects for ever, and commands wait for that. */
export async function connect(address: Address): Promise<Redis> {
  const { shown, host, port, db, username, password, isTls } = address;
  let isOpen = false;
  let firstError: unknown;
  const redis = new Redis({
    ...{ host, port, db, username, password },
    tls: isTls ? { servername: isIP(host) ? undefined : host } : undefined,
    lazyConnect: true,
    connectTimeout: CONNECT_MS,
    socketTimeout: SOCKET_MS,
    disconnectTimeout: 0,
    maxRetriesPerRequest: null,
    retryStrategy: () => (isOpen ? RECONNECT_MS : null),
  });
  redis.on('error', (error) => {
    firstError ??= error;
  });
  const policy = await answered(evictionPolicy(redis, db), CONNECT_MS).catch((error) => {
    redis.disconnect();
    throw explained(address, firstError ?? error);
  });
  if (policy !== undefined && policy !== 'noeviction') {
    redis.disconnect();
    throw new Error(
      `the server at ${shown} may evict queued jobs: its maxmemory-policy must be noeviction, got ${policy}`,
    );
  }
  isOpen = true;
  return redis;
}

const NOTICE_MS = 4000;

/** Notices when the server stops answering. Commands wait for a lost connection, so none of them would say so. */
export class OutageWatch {
  private readonly timer: NodeJS.Timeout;
  private readonly reporter: Reporter;
  private readonly server: string;
  /** Counted in ticks, so that the time in which this machine slept is left out. */
  private silentMs = 0;

  constructor(reporter: Reporter, server: string, onSilence: (ms: number) => void = () => {}) {
    this.reporter = reporter;
    this.server = server;
    this.timer = setInterval(() => {
      this.silentMs += BEAT_MS;
      if (this.silentMs === NOTICE_MS) reporter.message(`The server at ${server} does not answer; trying again.`);
      onSilence(this.silentMs);
    }, BEAT_MS);
  }

  /** Call it whenever the server has answered. */
  heard(): void {
    if (this.silentMs >= NOTICE_MS) this.reporter.message(`The server at ${this.server} answers again.`);
    this.silentMs = 0;
  }

  stop(): void {
    clearInterval(this.timer);
  }
}
