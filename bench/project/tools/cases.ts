// A seed's case: from a ready folder, from the generator, or from a tester that makes its own.

import { existsSync, lstatSync, mkdirSync, readdirSync, realpathSync, symlinkSync, unlinkSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import { group } from 'd3-array';
import { InputError } from '../../../problems/input-error.ts';
import { type CaseChoice, type CaseOption, ProblemFault } from '../../../problems/problem.ts';
import { Random } from '../../../problems/random.ts';
import { caseText, isCaseName, readCaseFile, unpackedCase } from '../../core/case-files.ts';
import { shortHash } from '../../core/hash.ts';
import { MAX_CASE_BYTES, within } from '../../core/text.ts';
import { shellWord } from '../../process/shell.ts';
import { endOf, withTempFiles } from '../../process/temp-files.ts';
import { foldersEnteredBy, type Placeholders, placeholdersIn } from '../../process/template.ts';
import { CaseCache } from './case-cache.ts';
import type { ExternalTools } from './external-tools.ts';
import type { CommandSettings } from './settings.ts';

/** How long a tester may wait for a solver that has closed its output. */
const DRY_CALL_SECONDS = 5;

type Request = Required<Pick<Placeholders, 'seed' | 'options'>>;

export function optionsOf({ options = {} }: CommandSettings): Record<string, CaseOption> {
  if (!Array.isArray(options)) return options as Record<string, CaseOption>;
  const number: CaseOption = { kind: 'real', min: -1e15, max: 1e15, about: "The generator's flag of this name" };
  return Object.fromEntries(options.map((name) => [name, number]));
}

/** The seed, and a value for each option that was given. A range or a list gives each seed its own. */
export function requestOf(settings: CommandSettings, seed: number | bigint, { ranges, choices }: CaseChoice): Request {
  const options: Request['options'] = {};
  for (const name of Object.keys(optionsOf(settings))) {
    const [range, values] = [ranges[name], choices[name]];
    if (range === undefined && values === undefined) continue;
    const random = new Random(`option ${name} ${seed}`, 0);
    const [low, high] = range ?? [0, 0];
    const isReal = Array.isArray(settings.options)
      ? !range?.every(Number.isInteger)
      : optionsOf(settings)[name].kind === 'real';
    const number = isReal ? low + (high - low) * random.real() : low + Math.floor((high - low + 1) * random.real());
    options[name] = values ? values[random.below(values.length)] : String(number);
  }
  return { seed: String(seed), options };
}

export function testerTakesSeed({ tester = '' }: CommandSettings): boolean {
  return placeholdersIn(tester).includes('seed');
}

/** Files by the last number in their names. */
function byNumber(files: string[]): Map<string | undefined, string[]> {
  return group(files, (file) => /0*(\d+)\D*$/.exec(parse(file).name)?.[1]);
}

function fileOfSeed(files: Map<string | undefined, string[]>, seed: string, folder: string): string {
  const found = files.get(seed) ?? [];
  if (found.length === 1) return found[0];
  const instead = found.length > 1 ? found.map((file) => parse(file).base).join(' and ') : 'none';
  throw new ProblemFault(
    `${folder} must hold one file with the number ${seed}, such as ${seed.padStart(4, '0')}.txt; ` +
      `it has ${instead} among ${[...files.values()].flat().length}. For files of any names, set \`instances\` in place of \`cases\``,
  );
}

/** Some generators expect their folder to exist. Through a link on the way to it, they would fill the user's. */
function makeOutputFolder(path: string, root: string, isOutput = true): void {
  if (path === root) return;
  makeOutputFolder(dirname(path), root, false);
  const real = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? realpathSync(path) : undefined;
  if (real) unlinkSync(path);
  mkdirSync(path, { recursive: true });
  if (real && !isOutput) for (const name of readdirSync(real)) symlinkSync(join(real, name), join(path, name));
}

function runGenerator(tools: ExternalTools, command: string, request: Request): string {
  const writes = tools.settings.writes ?? (placeholdersIn(command).includes('seeds') ? 'in' : undefined);
  return tools.inFolder((place) =>
    withTempFiles('generator', (files) => {
      const root = dirname(place.path);
      const outputs = foldersEnteredBy(command, place.path)
        .map((folder) => resolve(folder, writes ?? 'in'))
        .filter((folder) => folder.startsWith(`${root}/`));
      for (const folder of outputs) makeOutputFolder(folder, root);
      const stamps = (): Map<string, number> =>
        new Map(
          outputs
            .filter(existsSync)
            .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
            .map((file) => [file, lstatSync(file).mtimeMs]),
        );
      const before = stamps();
      const seeds = files.write('seeds.txt', `${request.seed}\n`);
      const output = tools.run('generator', { ...request, seeds }, place, files);
      if (output.exitCode !== 0) throw tools.failure('generator', output);
      if (writes === undefined) {
        if (output.stdout.trim() !== '') return caseText(output.bytes);
        throw tools.fault('generator', 'printed no case', output, "If it writes a folder, name that: writes: 'in'.");
      }
      const written = [...stamps()].flatMap(([file, at]) => (isCaseName(file) && before.get(file) !== at ? file : []));
      if (written.length > 0)
        return readCaseFile(written.length === 1 ? written[0] : fileOfSeed(byNumber(written), request.seed, writes));
      const advice = 'Name the folder that it fills in `writes`.';
      throw tools.fault('generator', `wrote no file into ${writes}`, output, advice);
    }),
  );
}

/** What a tester sends to a solver that never replies; the seed, if that is nothing. */
function caseOfTester(tools: ExternalTools, request: Request): string {
  const sent = tools.inFolder((place) =>
    withTempFiles('generator', (files) => {
      const [input, reading] = [files.write('input', ''), files.path('reading')];
      // The reader outlives a tester's kill of the script, and so gets all that was sent.
      const script = `#!/bin/sh
exec 3<&0 >/dev/null 2>&1
: >${shellWord(reading)}
(sleep ${DRY_CALL_SECONDS}; kill $$) &
(cat <&3 >${shellWord(input)}; rm ${shellWord(reading)}) &
wait $!
`;
      const values = { ...request, solver: files.write('solver', script, 0o700) };
      const nesting = {
        prepare() {},
        onErrors() {},
        hasStarted: () => true,
        isOverdue: () => false,
        isAwaited: () => existsSync(reading),
      };
      tools.run('tester', values, place, files, nesting);
      return caseText(endOf(input, MAX_CASE_BYTES));
    }),
  );
  const text = sent.trim() === '' ? `${request.seed}\n` : sent;
  // An option may decide what the solver is not told.
  return Object.keys(request.options).length > 0 ? `${text.trimEnd()}\n# ${JSON.stringify(request.options)}\n` : text;
}

/** A folder of cases as it was frozen, or else as it is. */
function readyFolder({ folder, code }: ExternalTools, cases: string): { seeds: string[]; read(seed: string): string } {
  const [path, frozen] = [resolve(folder, cases), code?.cases];
  if (frozen === undefined && !existsSync(path)) throw new ProblemFault(`there is no folder of cases ${path}`);
  const files = byNumber((frozen ? [...frozen.keys()] : readdirSync(path)).filter(isCaseName));
  return {
    seeds: [...files.keys()].flatMap((seed) => seed ?? []),
    read(seed) {
      const name = fileOfSeed(files, seed, path);
      const [file, bytes] = [join(path, name), frozen?.get(name)];
      return bytes ? within(file, () => unpackedCase(name, bytes())) : readCaseFile(file);
    },
  };
}

/** The seeds that a ready folder has, in no order. Undefined if cases are generated. */
export function readySeeds(tools: ExternalTools): string[] | undefined {
  const { cases } = tools.settings;
  return cases === undefined ? undefined : readyFolder(tools, cases).seeds;
}

/** Gives the function from a seed to its case. */
export function caseMaker(tools: ExternalTools): (seed: number | bigint, choice: CaseChoice) => string {
  const { settings } = tools;
  const { name, generator, cases } = settings;
  const cache = new CaseCache(tools.folder);
  let ready: ReturnType<typeof readyFolder> | undefined;
  return (seed, choice) => {
    if (cases !== undefined) {
      ready ??= readyFolder(tools, cases);
      return ready.read(String(seed));
    }
    if (generator === undefined && !testerTakesSeed(settings)) {
      throw new InputError(`${name} has no generator: name its case files with --cases, or in \`instances\``);
    }
    const request = requestOf(settings, seed, choice);
    const generate = (): string => (generator ? runGenerator(tools, generator, request) : caseOfTester(tools, request));
    if (tools.code === undefined) return generate();
    return cache.caseOf(join(shortHash(JSON.stringify([tools.code.id, request.options])), `${seed}.txt`), generate);
  };
}
