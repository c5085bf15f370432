import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readProc } from '../../bench/process/process-tree.ts';
import { packageFile } from '../../strategies/package-file.ts';

/** The current folder of everything that is timed. */
export const scratch = mkdtempSync(join(tmpdir(), 'stratbench-timing-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export interface Measurement {
  ms: number;
  /** The process's peak resident memory (Linux only), looked up every `LOOK_MS`. */
  peakMb: number;
  /** Its resident memory at each look. */
  residentMb: number[];
}

const LOOK_MS = 50;

/** The words that start the built command line. */
export function cli(args: string | string[]): string[] {
  return [process.execPath, packageFile('dist/cli.js'), ...(Array.isArray(args) ? args : args.split(' '))];
}

/** Runs a command to its end, which must have the expected status. */
export async function measure([program, ...args]: string[], expectedStatus = 0): Promise<Measurement> {
  const start = performance.now();
  const child = spawn(program, args, { cwd: scratch, stdio: ['ignore', 'ignore', 'pipe'] });
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const found = { peakMb: 0, residentMb: [] as number[] };
  const timer = setInterval(() => {
    const status = readProc(child.pid as number, 'status');
    const megabytes = (field: string): number =>
      Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1] ?? 0) / 1024;
    found.peakMb = Math.max(found.peakMb, megabytes('VmHWM'));
    found.residentMb.push(megabytes('VmRSS'));
  }, LOOK_MS);
  const [status] = await once(child, 'close');
  clearInterval(timer);
  if (status !== expectedStatus) throw new Error(`${args.join(' ').slice(0, 200)} ended with ${status}:\n${stderr}`);
  return { ms: performance.now() - start, ...found };
}

/** The median time of an odd number of runs. */
export async function medianMs(runs: number, command: string[], expectedStatus = 0): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push((await measure(command, expectedStatus)).ms);
  return median(times);
}

/** Of an odd number of values. */
export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[(values.length - 1) / 2];
}

export function report(what: string, measured: string, target = ''): void {
  console.log(`| ${what} | ${measured} | ${target} |`);
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function perSecond(count: number, ms: number): string {
  return `${Math.round((1000 * count) / ms).toLocaleString('en')}/s`;
}
