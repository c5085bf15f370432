import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { FORMAT_VERSION, type Manifest } from '../core/manifest.ts';
import { RUN_FILES } from '../core/result.ts';

export function readManifest(folder: string): Manifest {
  const file = join(folder, RUN_FILES.manifest);
  if (!existsSync(file)) throw new InputError(`${folder} is not a run: it has no ${RUN_FILES.manifest}`);
  let manifest: Manifest;
  try {
    manifest = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new InputError(`${file} is damaged: ${messageOf(error)}`);
  }
  if (manifest?.formatVersion > FORMAT_VERSION) {
    throw new InputError(
      `${file} has format ${manifest.formatVersion}, and this stratbench reads up to ${FORMAT_VERSION}: upgrade it`,
    );
  }
  if (
    !(manifest?.formatVersion >= 1 && manifest.problem?.name && manifest.cases && Array.isArray(manifest.strategies))
  ) {
    throw new InputError(`${file} is not the manifest of a run: it lacks formatVersion, problem, cases or strategies`);
  }
  return manifest;
}
