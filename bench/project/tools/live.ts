// Commands that play the project's files where they lie.
import { readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { shortHash } from '../../core/hash.ts';
import { type FolderEntry, FolderPool, type PrivateFolder } from '../../process/private-folder.ts';
import { foldersEnteredBy } from '../../process/template.ts';
import { filesNamedBy, hashFiles } from '../code/watch.ts';
import type { CommandSettings } from './settings.ts';

export interface ToolCode {
  folders: FolderPool;
  variables?: undefined;
  id: string;
}

export function hiddenVariables(_variables: undefined): string[] {
  return [];
}

export function foldersOfToday(root: string, commands: string[]): FolderPool {
  const entered = commands.flatMap((command) => foldersEnteredBy(command, root));
  const entries = new Map<string, FolderEntry>();
  for (const folder of entered) {
    for (const path of readdirSync(folder).map((name) => join(folder, name))) {
      if (entered.includes(path) || /\.(html|svg|png)$/.test(path)) continue;
      entries.set(relative(root, path), { kind: 'link', target: path });
    }
  }
  return new FolderPool({ entries, requireUnchanged() {} });
}

export function programFolders(
  { folder }: { folder: string },
  _codeFolder: string,
): { take(): Pick<PrivateFolder, 'path' | 'filesLeft' | 'release'> } {
  return { take: () => ({ path: folder, filesLeft: () => new Map(), release() {} }) };
}

export function toolFiles({ generator, judge, tester }: CommandSettings, root: string): string[] {
  return [generator, judge, tester].flatMap((command = '') =>
    foldersEnteredBy(command, root).flatMap((folder) => filesNamedBy(command, folder)),
  );
}

export function toolVersion(settings: CommandSettings, root: string): string {
  const { better, score, invalid, generator, judge, tester, scoredBy, penalty, acceptExit } = settings;
  const rules = [
    better,
    `${score} ${invalid?.pattern}`,
    invalid,
    generator,
    judge,
    tester,
    scoredBy,
    penalty,
    acceptExit,
  ];
  return shortHash(JSON.stringify([rules, Object.values(hashFiles(toolFiles(settings, root)))]));
}
