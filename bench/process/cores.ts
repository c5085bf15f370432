import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';

function read(file: string): string {
  return existsSync(file) ? readFileSync(file, 'utf8').trim() : '';
}

/** The cores' worth of time that one control group allows, by either version's files. */
function quotaOf(folder: string): number {
  const older = (): string => ['quota', 'period'].map((name) => read(join(folder, `cpu.cfs_${name}_us`))).join(' ');
  const [quota, period] = (read(join(folder, 'cpu.max')) || older()).split(' ').map(Number);
  return quota > 0 && period > 0 ? quota / period : Number.POSITIVE_INFINITY;
}

/** The least quota of this process's control groups and those above them. */
export function cpuQuota(root = '/'): number {
  let least = Number.POSITIVE_INFINITY;
  for (const [, controllers, group] of read(join(root, 'proc/self/cgroup')).matchAll(/^\d+:([^:]*):(\/.*)$/gm)) {
    if (controllers !== '' && !controllers.split(',').includes('cpu')) continue;
    for (let path = group, below = ''; path !== below; below = path, path = dirname(path)) {
      least = Math.min(least, quotaOf(join(root, 'sys/fs/cgroup', controllers, path)));
    }
  }
  return least;
}

/** Infinite if every core is a physical one, or the system does not say. */
export async function physicalCores(): Promise<number> {
  // The library takes a tenth of a short run.
  if (read('/sys/devices/system/cpu/smt/active') === '0') return Number.POSITIVE_INFINITY;
  return (await (await import('systeminformation/cpu')).cpu()).physicalCores || Number.POSITIVE_INFINITY;
}

/** How many jobs can each have a whole core. Node's own figure ignores a container's quota. */
export function usableCores(): number {
  return Math.max(1, Math.min(availableParallelism(), Math.floor(cpuQuota())));
}
