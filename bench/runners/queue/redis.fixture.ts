// A real Redis server on loopback, for tests and for the benchmark.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const HOW_TO_GET_REDIS = 'install it (Debian: apt-get install redis-server) or set REDIS_SERVER to its path';

export function findRedis(): string | undefined {
  const programs = process.env.REDIS_SERVER ? [process.env.REDIS_SERVER] : ['redis-server', 'valkey-server'];
  return programs.find((program) => spawnSync(program, ['--version']).status === 0);
}

/** A loopback port that this process has just opened and closed. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

export interface RedisServer {
  port: number;
  url: string;
  /** Kills it, as a crash would. */
  kill(): Promise<void>;
  /** Starts it again on the same port, with whatever it had saved. */
  restart(): Promise<void>;
  remove(): Promise<void>;
}

/** `settings` gives further arguments for the port that was chosen. */
export async function startRedis(settings: (port: number) => string[] = () => []): Promise<RedisServer> {
  const port = await freePort();
  const folder = mkdtempSync(join(tmpdir(), 'stratbench-redis-'));
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', '', '--dir', folder, ...settings(port)];
  let kill = async (): Promise<void> => {};
  const restart = (): Promise<void> =>
    new Promise((resolve, reject) => {
      const child = spawn(findRedis() as string, args, { stdio: ['ignore', 'pipe', 'ignore'] });
      const ended = once(child, 'close');
      kill = async () => {
        child.kill('SIGKILL');
        await ended;
      };
      let log = '';
      child.stdout.on('data', (text) => {
        log += text;
        if (log.includes('Ready to accept connections')) resolve();
      });
      ended.then(() => reject(new Error(`the server did not start:\n${log}`)), reject);
    });
  await restart();
  const remove = (): Promise<void> => kill().then(() => rmSync(folder, { recursive: true, force: true }));
  return { port, url: `redis://127.0.0.1:${port}`, kill: () => kill(), restart, remove };
}
