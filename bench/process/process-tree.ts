import { randomInt } from 'node:crypto';
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';

/** Holds the id of the tree that a process belongs to. */
export const TREE_VARIABLE = 'STRATBENCH_TREE';

export const HAS_PROC = process.platform === 'linux';
/** Looking up this many process ids one by one costs as much as listing all. */
const MAX_PROBED = 64;
/** After this long, the id of a process that has ended may be another's. */
const STRANGERS_MS = 3000;
/** In kB, it is more memory than a machine has. */
const MIN_ID = 2 ** 40;

/** A file of /proc/<pid>; empty if the process has gone or is another user's. */
export function readProc(pid: number | string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** The fields of /proc/<pid>/stat that follow the name, which may hold spaces. `ticks` includes ended children. */
export function procStat(pid: number): { state: string; session: number; ticks: number; startedAt: string } {
  const stat = readProc(pid, 'stat');
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
  return { state: fields[0], session: Number(fields[3]), ticks, startedAt: fields[19] };
}

/** Kills a process, or with a negative number a group, unless it has gone already. */
export function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {}
}

/** Whether a process has not ended yet. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0) && procStat(pid).state !== 'Z';
  } catch {
    return false;
  }
}

function processIds(): string[] {
  return HAS_PROC ? readdirSync('/proc') : [];
}

const LAST_PID = '/proc/sys/kernel/ns_last_pid';
let lastPidFile: NumberFile | undefined;

/** A short file of /proc that is read very often, and so stays open. */
export class NumberFile {
  private readonly descriptor?: number;
  private readonly bytes = Buffer.alloc(96);
  private readonly place: number;
  private last = 0;

  /** `place` counts the words before the wanted one. */
  constructor(file: string, place: number) {
    if (existsSync(file)) this.descriptor = openSync(file, 'r');
    this.place = place;
  }

  /** It stays 0 where the system has no such file, and as it was once the file's process has ended. */
  read(): number {
    if (this.descriptor === undefined) return 0;
    try {
      const length = readSync(this.descriptor, this.bytes, 0, this.bytes.length, 0);
      this.last = Number(this.bytes.toString('latin1', 0, length).split(' ')[this.place]);
    } catch {}
    return this.last;
  }

  close(): void {
    if (this.descriptor !== undefined) closeSync(this.descriptor);
  }
}

/**
 * The processes that descend from one supervisor, other than the caller. A process can leave its session and clear its
 * environment, so they also carry the tree's id as their limit of resident memory: Linux hands that on, and ignores it.
 */
export class ProcessTree {
  readonly id: number;
  /** Processes that were seen not to belong, or are older than this object. */
  private strangers = new Set(processIds());
  private listedAt = performance.now();
  /** When each process began that was killed or has ended. It may linger, and must not count for the next command. */
  private readonly ended = new Map<number, string>();
  /** The id that the system had given out last when the leader was last seen alone. */
  private aloneAt = 0;

  constructor(id = MIN_ID + 2 * randomInt(2 ** 39)) {
    this.id = id;
  }

  /** Shell text after which a process belongs to the tree. A tester's usage does not count as the solver's. */
  join(role: 'solver' | 'tester' = 'solver'): string {
    const limit = HAS_PROC ? `ulimit -S -m ${this.id + Number(role === 'tester')} 2>/dev/null; ` : '';
    return `${limit}export ${TREE_VARIABLE}=${this.id}`;
  }

  isTester(pid: number): boolean {
    return this.markOf(pid) === this.id + 1;
  }

  /** Those that carry the id, or are in the session that `leader` began. */
  members(leader: number): number[] {
    const members: number[] = [];
    const strangers = new Set<string>();
    if (performance.now() - this.listedAt > STRANGERS_MS) this.strangers.clear();
    this.listedAt = performance.now();
    for (const name of processIds()) {
      const pid = Number(name);
      if (!this.strangers.has(name) && pid > 0 && this.holds(pid, leader)) members.push(pid);
      else strangers.add(name);
    }
    this.strangers = strangers;
    for (const pid of this.ended.keys()) if (!strangers.has(String(pid))) this.ended.delete(pid);
    return members;
  }

  /** Whether the leader is known to be the only one. */
  isAlone(leader: number): boolean {
    if (!HAS_PROC) return false;
    lastPidFile ??= new NumberFile(LAST_PID, 0);
    const last = lastPidFile.read();
    const isNear = last > this.aloneAt && last <= this.aloneAt + MAX_PROBED;
    const others = isNear ? [] : this.members(leader);
    for (let pid = last; isNear && pid > this.aloneAt; pid--) {
      if (existsSync(`/proc/${pid}`) && this.holds(pid, leader)) others.push(pid);
    }
    const isAlone = others.every((pid) => pid === leader || procStat(pid).state === 'Z');
    if (!isAlone) return false;
    for (const pid of others) if (pid !== leader) this.ended.set(pid, procStat(pid).startedAt);
    this.aloneAt = last;
    return true;
  }

  /** Kills them all, also those that are started meanwhile. */
  end(leader: number): void {
    if (leader > 0) kill(-leader);
    for (let pids = this.members(leader); pids.length > 0; pids = this.members(leader)) {
      for (const pid of pids) {
        this.ended.set(pid, procStat(pid).startedAt);
        kill(pid);
      }
    }
  }

  private markOf(pid: number): number {
    return Number(/^Max resident set +(\d+)/m.exec(readProc(pid, 'limits'))?.[1]) / 1024;
  }

  private holds(pid: number, leader: number): boolean {
    if (pid === process.pid || (this.ended.has(pid) && this.ended.get(pid) === procStat(pid).startedAt)) return false;
    const mark = this.markOf(pid);
    if (mark >= MIN_ID) return mark === this.id || mark === this.id + 1;
    return (
      (leader > 0 && procStat(pid).session === leader) ||
      readProc(pid, 'environ').includes(`${TREE_VARIABLE}=${this.id}\0`)
    );
  }
}
