// Builds a baked source in a private copy of a study's frozen project, and freezes the program that comes of it.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import type { RunContext } from '../../core/job.ts';
import type { ProgramSource } from '../../core/variant.ts';
import { temporaryFolder } from '../../process/private-folder.ts';
import { fillIn } from '../../process/template.ts';
import { saveSnapshot } from '../../project/code/snapshot.ts';
import { freezeProgram } from '../../project/frozen/commands.ts';
import { isCompiled } from '../../project/frozen/file-kinds.ts';
import { Freezer } from '../../project/frozen/freezer.ts';
import { programFolders } from '../../project/frozen/play.ts';
import { referencesOf, withoutRoot } from '../../project/frozen/references.ts';
import { filesOfTree, type SourceFile } from '../../project/frozen/tree.ts';

export interface Rebuilt {
  /** Its code folder holds the study's code too. */
  context: RunContext;
  source: ProgramSource;
  /** The compiled file that the command runs, if nothing that it runs has changed. */
  unchanged?: string;
}

function put(folder: string, path: string, { bytes, isExecutable }: SourceFile): void {
  const file = join(folder, path);
  mkdirSync(dirname(file), { recursive: true });
  // It may be a link to the user's own.
  rmSync(file, { force: true });
  writeFileSync(file, bytes, { mode: isExecutable ? 0o755 : 0o644 });
}

/** `baked` are the files that differ from the frozen ones. The copy goes when this process ends. */
export function rebuild(
  study: RunContext,
  source: ProgramSource & { tree: string },
  baked: ReadonlyMap<string, SourceFile>,
  build?: string,
): Rebuilt {
  const { tools, config } = study.problem;
  const folder = programFolders(source, study.codeFolder).take().path;
  // The build may make the contest's tools too.
  for (const [path, file] of tools ? filesOfTree(study.codeFolder, tools.tree) : [])
    if (!existsSync(join(folder, path))) put(folder, path, file);
  for (const [path, file] of baked) put(folder, path, file);
  if (build !== undefined) {
    const command = fillIn(withoutRoot(build, source.folder), { folder });
    const { status } = spawnSync(command, { shell: true, cwd: folder, stdio: ['ignore', 2, 2] });
    if (status !== 0) throw new InputError(`the baked source does not build: ${build}`);
  }

  const freezer = new Freezer(folder, temporaryFolder());
  const { codeFolder } = freezer;
  const { tree } = freezeProgram(freezer, { ...source, folder }, {}).source;
  for (const id of [source.tree, tools?.tree, config?.bundle])
    if (id !== undefined) saveSnapshot(codeFolder, { id, from: study.codeFolder });

  const [before, after] = [source.tree, tree as string].map((id) => filesOfTree(codeFolder, id));
  const used = [...referencesOf(folder, freezer.listing(folder), [source.command]).reached.keys()];
  const isKept = (path: string): boolean =>
    before.get(path)?.bytes.equals(after.get(path)?.bytes ?? Buffer.of()) ?? false;
  const compiled = used.find((path) => path.endsWith('.class') || isCompiled(join(folder, path)));
  return {
    context: { ...study, codeFolder },
    source: { ...source, folder, tree },
    unchanged: used.every(isKept) ? compiled : undefined,
  };
}
