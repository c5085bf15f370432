// What `--queue` names. No message here quotes what was typed, as it may hold a password.

import { InputError } from '../../../problems/input-error.ts';
import type { Manifest } from '../../core/manifest.ts';
import { PASSWORD_VARIABLE } from '../runner.ts';

/** As the value of `--queue`, plays a queued run on this machine. */
export const NO_QUEUE = 'none';

const REDIS_PORT = 6379;
const FORM =
  '--queue must read redis://[user:password@]host[:port][/database], rediss://... for TLS, or env:NAME for a ' +
  `variable that holds such a URL. Percent-encode signs in a password, or put it in ${PASSWORD_VARIABLE}`;

export interface Address {
  /** The URL without its password: the only form that is stored or printed. */
  shown: string;
  host: string;
  port: number;
  db: number;
  isTls: boolean;
  username?: string;
  password?: string;
}

function urlText(given: string, env: NodeJS.ProcessEnv): string {
  const variable = /^env:(\w+)$/.exec(given)?.[1];
  if (variable === undefined) return given;
  const value = env[variable];
  if (!value) throw new InputError(`--queue names the environment variable ${variable}, which is not set`);
  return value.trim();
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw new InputError(FORM);
  }
}

export function parseAddress(given: string, env: NodeJS.ProcessEnv = process.env): Address {
  const url = URL.parse(urlText(given.trim(), env));
  // A bare `/`, `?` or `#` in a password moves its rest into one of the parts that are refused here.
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || !/^(\/\d*)?$/.test(url.pathname + url.search + url.hash)) {
    throw new InputError(FORM);
  }
  const username = decoded(url.username);
  const password = decoded(url.password) ?? (env[PASSWORD_VARIABLE] || undefined);
  // Some clients take a lone name for the password.
  if (username !== undefined && password === undefined) {
    throw new InputError(
      `the queue's URL has a user but no password: set ${PASSWORD_VARIABLE}, ` +
        'or give --queue redis://user:password@host or redis://:password@host',
    );
  }
  url.password = '';
  return {
    shown: url.href,
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port || REDIS_PORT),
    db: Number(url.pathname.slice(1)),
    isTls: url.protocol === 'rediss:',
    username,
    password,
  };
}

/** The queue that is to play a run: the one given, or else the one that it began with. */
export function chosenQueue(given: string | undefined, manifest?: Manifest): string | undefined {
  const queue = given ?? manifest?.queue;
  return queue?.trim().toLowerCase() === NO_QUEUE ? undefined : queue;
}

/** Tries the server of a new run, so that a mistake leaves no folder behind. Returns the URL for the manifest. */
export async function checkedQueue(given: string | undefined): Promise<string | undefined> {
  const queue = chosenQueue(given);
  if (queue === undefined) return undefined;
  const address = parseAddress(queue);
  const { connect } = await import('./server.ts');
  (await connect(address)).disconnect();
  return address.shown;
}

/** Takes the password out of the environment, so that no process started from now on inherits it. */
export function forgetPassword({ password }: Address, env: NodeJS.ProcessEnv = process.env): void {
  delete env[PASSWORD_VARIABLE];
  for (const [name, value] of Object.entries(env)) {
    if (password !== undefined && (value === password || /rediss?:\/\/\S*:\S+@/i.test(value ?? ''))) delete env[name];
  }
}
