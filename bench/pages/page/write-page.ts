import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import { RUN_FILES } from '../../core/result.ts';
import { PAGE_START } from './page.ts';

/** Why `file` must be left alone, if it must. */
function objection(file: string, inputs: readonly string[]): string | undefined {
  const target = statSync(file, { throwIfNoEntry: false });
  const path = target?.isFile() ? realpathSync(file) : file;
  const runNames: string[] = Object.values(RUN_FILES);
  if (runNames.includes(basename(path)) && existsSync(join(dirname(path), RUN_FILES.manifest))) {
    return "is one of a run's own files";
  }
  if (target?.isDirectory()) return 'is a folder';
  if (!target?.isFile()) return undefined;
  const sources = inputs.map((input) => statSync(input, { throwIfNoEntry: false }));
  if (sources.some((source) => source?.ino === target.ino && source.dev === target.dev)) return 'is also an input';
  const isReplaceable =
    target.size === 0 || readFileSync(file).subarray(0, PAGE_START.length).toString() === PAGE_START;
  return isReplaceable ? undefined : 'exists and is not a page that stratbench wrote';
}

/** Writes a page, and makes its folder. It replaces an earlier page or an empty file, but never an input or other data. */
export function writePage(file: string, html: string, inputs: readonly string[] = []): void {
  try {
    const reason = objection(file, inputs);
    if (reason !== undefined) throw new Error(`it ${reason}; choose another --out`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, html);
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${messageOf(error)}`);
  }
}
