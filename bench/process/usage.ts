// What a job's processes use, and how long other load keeps them from a core.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { HAS_PROC, NumberFile, type ProcessTree, procStat, readProc } from './process-tree.ts';

const MS_PER_TICK = 10;
/** Where all processes but the largest hold less than this, it does not matter which pages they share. */
const SMALL_KB = 16 * 1024;
/** A costly measurement is followed by a pause this many times as long. */
const PAUSE_FACTOR = 20;
/** Once this many of a command's processes have come and gone, others will have done so between two samples. */
const MANY_ENDED = 2;
/** By so much the sampled figures may be off. */
const SAMPLING_ERROR_MS = 40;

/** The time that one thread has spent ready to run, but without a core. It stays 0 where the system does not say. */
export class WaitClock extends NumberFile {
  /** `task` is a folder of /proc. */
  constructor(task: string | number) {
    super(`/proc/${task}/schedstat`, 1);
  }

  ms(): number {
    return this.read() / 1e6;
  }
}

/** The calling thread's folder of /proc, by a name that other threads can use. */
export function ownTask(): string {
  return existsSync('/proc/thread-self') ? readlinkSync('/proc/thread-self') : 'none';
}

function field(text: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(text)?.[1] ?? 0);
}

function sum(values: Iterable<number>): number {
  return [...values].reduce((total, value) => total + value, 0);
}

/** Follows one command's processes by samples. */
export class Meter {
  cpuMs = 0;
  /** Unset until the first sample. */
  peakMb?: number;
  private readonly tree: ProcessTree;
  private readonly leader: number;
  private readonly hasTester: boolean;
  /** By thread, and by process. What has ended keeps its last figure. */
  private readonly ran = new Map<string, number>();
  private readonly waited = new Map<number, number>();
  private readonly testerRan = new Map<string, number>();
  /** The time for which some process was running or ready to, going by the samples. */
  private runnableMs = 0;
  private sampledAt = performance.now();
  private endedCount = 0;
  private pauseUntil = 0;

  constructor(tree: ProcessTree, leader: number, hasTester: boolean) {
    this.tree = tree;
    this.leader = leader;
    this.hasTester = hasTester;
  }

  get waitedMs(): number {
    const estimate = this.runnableMs - this.cpuMs - this.testerMs - SAMPLING_ERROR_MS;
    return Math.max(sum(this.waited.values()), this.endedCount >= MANY_ENDED ? estimate : 0);
  }

  /** The CPU time of the tester's threads. */
  get testerMs(): number {
    return sum(this.testerRan.values());
  }

  sample(): void {
    if (!HAS_PROC) {
      this.costly(() => {
        const { stdout } = spawnSync('ps', ['-o', 'rss=', '-g', String(this.leader)], { encoding: 'utf8' });
        return sum(stdout.split('\n').map(Number));
      });
      return;
    }
    const sizes = new Map<number, number>();
    const pids = this.tree.members(this.leader).filter((pid) => pid !== this.leader);
    let [ticks, isRunnable] = [0, false];
    for (const pid of pids) {
      const status = readProc(pid, 'status');
      isRunnable ||= status.includes('State:\tR');
      const isSolver = !(this.hasTester && this.tree.isTester(pid));
      this.sampleThreads(pid, field(status, 'Threads'), isSolver);
      if (!isSolver) continue;
      ticks += procStat(pid).ticks;
      sizes.set(pid, field(status, 'VmRSS'));
      this.noteMemory(field(status, 'VmHWM'));
    }
    const now = performance.now();
    if (isRunnable) this.runnableMs += now - this.sampledAt;
    this.sampledAt = now;
    this.endedCount = this.waited.size - pids.length;
    this.cpuMs = Math.max(this.cpuMs, ticks * MS_PER_TICK, sum(this.ran.values()));
    if (sum(sizes.values()) - Math.max(0, ...sizes.values()) < SMALL_KB) return;
    // Resident sizes count a shared page in each process, and proportional ones once in all.
    this.costly(() => sum([...sizes].map(([pid, kb]) => proportionalKb(pid) ?? kb)));
  }

  private sampleThreads(pid: number, count: number, isSolver: boolean): void {
    for (const thread of count > 1 ? threadsOf(pid) : [String(pid)]) {
      const [ranNs, waitedNs] = readProc(pid, `task/${thread}/schedstat`).split(' ').map(Number);
      if (waitedNs === undefined) continue;
      (isSolver ? this.ran : this.testerRan).set(thread, ranNs / 1e6);
      this.waited.set(pid, Math.max(this.waited.get(pid) ?? 0, waitedNs / 1e6));
    }
  }

  private costly(measureKb: () => number): void {
    const start = performance.now();
    if (start < this.pauseUntil) return;
    const before = process.cpuUsage();
    this.noteMemory(measureKb());
    const { user, system } = process.cpuUsage(before);
    this.pauseUntil = start + PAUSE_FACTOR * (HAS_PROC ? (user + system) / 1000 : performance.now() - start);
  }

  private noteMemory(kb: number): void {
    if (kb > 0) this.peakMb = Math.max(this.peakMb ?? 0, kb / 1024);
  }
}

function threadsOf(pid: number): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`);
  } catch {
    return [];
  }
}

/** Undefined where the system keeps no such figure. */
function proportionalKb(pid: number): number | undefined {
  return existsSync('/proc/self/smaps_rollup') ? field(readProc(pid, 'smaps_rollup'), 'Pss') : undefined;
}
