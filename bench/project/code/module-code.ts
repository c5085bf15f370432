// What a TypeScript module's results depend on besides its bundle: our code, variables, and files that it reads.
import { resolve } from 'node:path';
import { commandLine } from '../../core/command-line.ts';
import { shortHash } from '../../core/hash.ts';
import { isWorkFile } from '../frozen/file-kinds.ts';
import { listProject, statsOf } from '../frozen/listing.ts';
import { referencesOf } from '../frozen/references.ts';
import { optionalVariables, recordVariables } from '../frozen/variables.ts';
import { scriptWords, wordsFound } from '../frozen/words.ts';
import { apiCodeOf } from './built-in.ts';
import { hashFiles } from './watch.ts';

const READS = /readFile|ReadStream|\bopen|child_process/;
const WRITTEN_PATH = /(?:(?:write|append)File|createWriteStream)\w*\(["'`]([^"'`]+)/g;
const MERE_LOOK = /\b(exists|stat|rm|unlink)(Sync)?\d*\(["'`][^"'`]+/g;

function codeIn(bundle: string): string {
  return bundle.slice(0, bundle.lastIndexOf('//# sourceMappingURL'));
}

/** A hash of a bundle, of the API's code that it uses, and of the variables that it names. */
export function moduleCode(id: string, bundle: string): string {
  const code = codeIn(bundle);
  const names = /\benv\b/.test(code) ? wordsFound([code], optionalVariables()) : [];
  return shortHash(`${id} ${apiCodeOf(code)} ${recordVariables(names).own}`);
}

export interface ModuleData {
  /** The hashes of the files that it names, by absolute path. */
  files: Record<string, string>;
  /** Whether it writes none, so that a change during a run is someone else's. */
  isReadOnly: boolean;
}

/** The files behind the programs that a module may start. */
function startedBy(code: string, folder: string): string[] {
  const paths = [...scriptWords(code).paths].filter(
    (word) => statsOf(resolve(folder, word))?.isFile() && !isWorkFile(word),
  );
  const { reached, outside } = referencesOf(folder, listProject(folder), [commandLine(paths)]);
  return [...reached.keys(), ...outside.keys()].map((path) => resolve(folder, path));
}

/** The files that a module may read as it runs: each of its texts that is a path from one of the folders. */
export function moduleData(bundle: string, folders: readonly string[]): ModuleData {
  const code = codeIn(bundle);
  if (!/"(node:)?(fs|fs\/promises|child_process)"/.test(code) || !READS.test(code))
    return { files: {}, isReadOnly: true };
  const texts = new Set(code.replace(MERE_LOOK, '').match(/(?<=["'`}])[^"'`\s{}()]{1,200}(?=["'`])/g));
  const written = new Set([...code.matchAll(WRITTEN_PATH)].map(([, path]) => resolve(folders[0], path)));
  const paths = [...texts].flatMap((text) =>
    folders.flatMap((folder) => [resolve(folder, text), resolve(folder, `./${text}`)]),
  );
  const started = code.includes('child_process') ? startedBy(code, folders[0]) : [];
  const files = [...new Set([...paths, ...started])].filter(
    (path) => !written.has(path) && !/^\/(dev|proc|sys)\//.test(path) && statsOf(path)?.isFile(),
  );
  return {
    files: hashFiles(files),
    isReadOnly: !/(write|append)File|createWriteStream|openSync|child_process/.test(code),
  };
}
