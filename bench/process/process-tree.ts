import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** Every process that a supervisor starts inherits this variable, which finds it even after it leaves its group. */
export const TREE_VARIABLE = 'STRATBENCH_TREE';

const HAS_PROC = process.platform === 'linux';
/** How often to ask for the memory in use: /proc is cheap, and `ps` is not. */
export const MEMORY_POLL_MS = HAS_PROC ? 25 : 250;

/** A file of /proc/<pid>; empty if the process has gone or is another user's. */
export function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}

/** The fields of /proc/<pid>/stat that follow the name, which may hold spaces. */
export function procStat(pid: number): { state: string; session: number; startedAt: string } {
  const stat = readProc(pid, 'stat');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state: fields[0], session: Number(fields[3]), startedAt: fields[19] };
}

/** Kills a process, or with a negative number a group, unless it has gone already. */
export function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {}
}

/** The processes that descend from one supervisor, other than the caller. */
export class ProcessTree {
  private readonly mark: string;
  /** Processes that were seen not to belong. Each is looked at once. */
  private strangers = new Set<string>();

  constructor(id: string) {
    this.mark = `${TREE_VARIABLE}=${id}\0`;
  }

  /** Those that carry the mark, or are in the session that `leader` began. */
  private members(leader: number): number[] {
    const members: number[] = [];
    const strangers = new Set<string>();
    for (const name of HAS_PROC ? readdirSync('/proc') : []) {
      const pid = Number(name);
      if (this.strangers.has(name) || !pid || pid === process.pid) strangers.add(name);
      else {
        const environment = readProc(pid, 'environ');
        if (environment.includes(this.mark) || (leader > 0 && procStat(pid).session === leader)) members.push(pid);
        // The environment reads as empty for a moment while a process starts a program.
        else if (environment !== '' || procStat(pid).state !== 'R') strangers.add(name);
      }
    }
    this.strangers = strangers;
    return members;
  }

  /** Their resident memory together, in kB. */
  memoryKb(leader: number): number {
    const sizes = HAS_PROC
      ? this.members(leader).map((pid) => /VmRSS:\s*(\d+)/.exec(readProc(pid, 'status'))?.[1])
      : spawnSync('ps', ['-o', 'rss=', '-g', String(leader)], { encoding: 'utf8' }).stdout.split('\n');
    return sizes.reduce((sum: number, size) => sum + Number(size ?? 0), 0);
  }

  /** Whether the leader is known to be the only one. */
  isAlone(leader: number): boolean {
    return HAS_PROC && this.members(leader).every((pid) => pid === leader || procStat(pid).state === 'Z');
  }

  /** Kills them all, also those that are started meanwhile. */
  end(leader: number): void {
    if (leader > 0) kill(-leader);
    const killed = new Set<number>();
    for (let before = -1; killed.size > before; ) {
      before = killed.size;
      for (const pid of this.members(leader)) {
        kill(pid);
        killed.add(pid);
      }
    }
  }
}
