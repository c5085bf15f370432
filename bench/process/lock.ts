// A writer first leaves a claim in the folder and then looks for others', so two never both go on. A claim names its
// process: that of a dead one is void at once, and that of a live one holds however long the machine sleeps.
import { readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { shortHash } from '../core/hash.ts';
import { procStat } from './process-tree.ts';

/** Whether an owner on another machine lives can only be told from how lately it touched its claim. */
const TOUCH_MS = 2000;
const SILENT_MS = 10_000;
/** Two writers that arrive together both step back, and try again after a random pause. */
const TRIES = 4;
const MAX_PAUSE_MS = 50;

/** `.lock-<host>-<pid>-<birth>`; the birth tells the process from a later one with its id, and the folder from a copy. */
const CLAIM = /^\.lock-([a-z]+)-(\d+)-[a-z]+$/;

function claimOf(folder: string, pid: number): string {
  return `.lock-${shortHash(hostname())}-${pid}-${shortHash(`${procStat(pid).startedAt} ${statSync(folder).ino}`)}`;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && procStat(pid).state !== 'Z';
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** The folder's claims, each with its owner in words unless it is void. */
function claimsIn(folder: string): { name: string; owner?: string }[] {
  return readdirSync(folder).flatMap((name) => {
    const [, host, pid] = CLAIM.exec(name) ?? [];
    if (host === undefined) return [];
    if (host === shortHash(hostname())) {
      const lives = isRunning(Number(pid)) && name === claimOf(folder, Number(pid));
      return { name, owner: lives ? `process ${pid}` : undefined };
    }
    const touchedAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return { name, owner: Date.now() - touchedAt < SILENT_MS ? 'a process on another machine' : undefined };
  });
}

export function isBeingWritten(folder: string): boolean {
  return claimsIn(folder).some(({ owner }) => owner !== undefined);
}

/** Who else writes to the folder. Void claims are removed. */
function otherWriter(folder: string, own: string): string | undefined {
  const others = claimsIn(folder).filter(({ name }) => name !== own);
  for (const { name, owner } of others) if (owner === undefined) rmSync(join(folder, name), { force: true });
  return others.find(({ owner }) => owner !== undefined)?.owner;
}

const held = new Set<string>();

/** Makes this process the folder's only writer, until the returned function is called. */
export async function lockFolder(folder: string): Promise<() => void> {
  const own = claimOf(folder, process.pid);
  const path = join(folder, own);
  let other: string | undefined = 'this process';
  for (let tries = 0; tries < TRIES && !held.has(own); tries++) {
    writeFileSync(path, '');
    other = otherWriter(folder, own);
    if (other === undefined) break;
    rmSync(path);
    await setTimeout(Math.random() * MAX_PAUSE_MS);
  }
  if (other !== undefined) throw new Error(`${folder} is in use by ${other}`);
  held.add(own);
  const timer = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // The folder has gone, which the next write reports.
    }
  }, TOUCH_MS).unref();
  return () => {
    clearInterval(timer);
    held.delete(own);
    rmSync(path, { force: true });
  };
}
