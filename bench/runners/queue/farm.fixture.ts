import { Redis } from 'ioredis';
import { describe, expect, it, onTestFinished } from 'vitest';
import { knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';
import { findRedis, HOW_TO_GET_REDIS, startRedis } from './redis.fixture.ts';

/** A suite that needs a server. Without one it is skipped aloud, and in CI it fails. */
export function describeWithRedis(suite, body) {
  if (findRedis() !== undefined) return describe(suite, body);
  const message = `"${suite}" needs redis-server: ${HOW_TO_GET_REDIS}`;
  if (!process.env.CI) process.stderr.write(`Skipped: ${message}\n`);
  it.skipIf(!process.env.CI)(suite, () => expect.fail(message));
}

/** Marks each job in the file `played`, and holds those after the first `free` until the file `go` exists. */
export function gated(free) {
  // The free jobs are slow, or the pool would send one to its host together with one that is held.
  return knightStrategy(`
    fs.appendFileSync("played", "x");
    if (!fs.existsSync("go")) sleep(400);
    while (fs.statSync("played").size > ${free} && !fs.existsSync("go")) sleep(10)`);
}

/** Waits until a started command has said `text`, and fails if it ends first. */
export function says(started, text) {
  return until(() => {
    if (started.child.exitCode !== null && started.child.stderr.closed) expect(started.output.stderr).toContain(text);
    return started.output.stderr.includes(text);
  });
}

/** A server, and a workspace with these files. All of it goes when the test ends. */
export async function farm(files = {}, { password, settings = [] } = {}) {
  const server = await startRedis(() => [...settings, ...(password ? ['--requirepass', password] : [])]);
  const redis = new Redis({ host: '127.0.0.1', port: server.port, password, maxRetriesPerRequest: null });
  redis.on('error', () => {});
  onTestFinished(async () => {
    redis.disconnect();
    await server.remove();
  });
  const space = workspace(files);
  const withQueue = (args) => [
    ...(Array.isArray(args) ? args : args.split(' ').filter(Boolean)),
    '--queue',
    server.url,
  ];
  /** Starts a worker, by default in the coordinator's folder, and waits until it is connected. */
  const worker = async (name, args = [], { home = space, env } = {}) => {
    const command = ['worker', ...withQueue(args), '--name', name, '--threads', '1'];
    const started = home.start(command, { env: { TMPDIR: home.folder, ...env } });
    await says(started, 'lends');
    return started;
  };
  const coordinator = (args, options) => space.start(withQueue(args), options);
  /** How many results lie on the server. */
  const finished = async () => {
    const [key] = await redis.keys('stratbench:*:completed');
    return key ? redis.zcard(key) : 0;
  };
  return { server, redis, space, worker, coordinator, finished };
}

/** Each job is there once and `ok`, and each case was played on one host. */
export function expectWhole(rows, count) {
  expect(rows.map((row) => row.status)).toEqual(Array(count).fill('ok'));
  expect(new Set(rows.map((row) => `${row.strategy} ${row.case} ${row.repeat}`)).size).toBe(count);
  const distinct = (key) => new Set(rows.map(key)).size;
  expect(distinct((row) => `${row.case} ${row.repeat} ${row.host}`)).toBe(
    distinct((row) => `${row.case} ${row.repeat}`),
  );
}
