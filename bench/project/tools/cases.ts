// A seed's case: from a ready folder, or from the generator, whose cases are kept in .stratbench/cases.

import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { ProblemFault } from '../../../problems/problem.ts';
import { shortHash } from '../../core/hash.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { MAX_CASE_BYTES, readText } from '../../core/text.ts';
import { ScratchFolder } from '../../process/scratch-folder.ts';
import { placeholdersIn } from '../../process/template.ts';
import type { ExternalTools } from './external-tools.ts';

const OWN_FOLDER = '.stratbench';

function filesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => !name.startsWith('.')).map((name) => join(folder, name));
}

/** The file whose name holds the seed as its last number. */
function fileOfSeed(files: string[], seed: number, folder: string): string {
  const found = files.filter((file) => Number(parse(file).name.match(/\d+/g)?.at(-1)) === seed);
  if (found.length === 1) return found[0];
  const instead = found.length > 1 ? found.map((file) => parse(file).base).join(' and ') : 'none';
  throw new ProblemFault(
    `${folder} must hold one file with the number ${seed}, such as ${String(seed).padStart(4, '0')}.txt; ` +
      `it has ${instead} among ${files.length}`,
  );
}

function runGenerator(tools: ExternalTools, command: string, seed: number): string {
  const writes = tools.settings.writes ?? (placeholdersIn(command).includes('seeds') ? 'in' : undefined);
  // A generator that was meant to print may still fill in/, which must not be the user's.
  const place = new ScratchFolder(command, tools.folder, writes ?? 'in');
  try {
    const output = tools.run('generator', { seed: String(seed), seeds: place.write('seeds.txt', `${seed}\n`) }, place);
    if (output.exitCode !== 0) throw tools.failure('generator', output);
    if (writes === undefined) {
      if (output.stdout.trim() !== '') return output.stdout;
      throw tools.fault('generator', 'printed no case', output, "If it writes a folder, name that: writes: 'in'.");
    }
    const files = place.outputs.flatMap(filesIn);
    if (files.length === 0) {
      throw tools.fault(
        'generator',
        `wrote no file into ${writes}`,
        output,
        'Name the folder that it fills in `writes`.',
      );
    }
    return readText(files.length === 1 ? files[0] : fileOfSeed(files, seed, writes), MAX_CASE_BYTES);
  } finally {
    place.remove();
  }
}

/** Several workers may keep the same case at once; a reader sees a whole file or none. */
function keep(own: string, file: string, text: string): void {
  try {
    if (mkdirSync(dirname(file), { recursive: true })) writeFileSync(join(own, '.gitignore'), '*\n');
    replaceFile(file, text);
  } catch {
    // In a read-only folder the case is generated each time.
  }
}

export function caseOfSeed(tools: ExternalTools, seed: number): string {
  const { name, generator, writes, cases, tester = '' } = tools.settings;
  if (cases !== undefined) {
    const folder = resolve(tools.folder, cases);
    if (!existsSync(folder)) throw new ProblemFault(`there is no folder of cases ${folder}`);
    return readText(fileOfSeed(filesIn(folder), seed, folder), MAX_CASE_BYTES);
  }
  if (generator === undefined) {
    // The tester makes the case itself, so the seed is all that there is to know of it.
    if (placeholdersIn(tester).includes('seed')) return `${seed}\n`;
    throw new InputError(`${name} has neither a generator nor a folder of cases: give one, or use --cases DIR`);
  }
  const own = join(tools.folder, OWN_FOLDER);
  const file = join(own, 'cases', shortHash(`${tools.versionOf('generator')} ${writes}`), `${seed}.txt`);
  if (existsSync(file)) return readText(file, MAX_CASE_BYTES);
  const text = runGenerator(tools, generator, seed);
  keep(own, file, text);
  return text;
}
