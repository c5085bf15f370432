// A run keeps the texts of its case files, so that it resumes and replays whatever becomes of their folder.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { type CaseSet, fileSet, seedSet } from '../core/case-set.ts';
import { replaceFile } from '../core/replace-file.ts';
import { RUN_FILES } from '../core/result.ts';
import { within } from '../core/text.ts';
import type { Manifest } from './manifest.ts';

export function storeCases(folder: string, { files }: CaseSet): void {
  if (files) replaceFile(join(folder, RUN_FILES.cases), gzipSync(JSON.stringify(files), { level: 1 }));
}

export function storedCases(folder: string, { cases }: Manifest): CaseSet {
  if (cases.kind === 'seeds') return seedSet(cases.seeds, cases.choice);
  const file = join(folder, RUN_FILES.cases);
  return fileSet(
    cases.folder,
    within(file, () => JSON.parse(gunzipSync(readFileSync(file)).toString())),
  );
}
