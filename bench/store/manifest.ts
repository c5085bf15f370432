import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../../problems/input-error.ts';
import { FORMAT_VERSION, type Manifest } from '../core/manifest.ts';
import { RUN_FILES } from '../core/result.ts';
import { builtInHashes } from '../project/code/built-in.ts';
import { withPathsOfToday } from './moved.ts';

/** The hashes that format 1 gave the built-in problems. Take out a problem whose generator or judge changes. */
const UNCHANGED_RULES: Record<string, string> = {
  chameleon: 'sztngcbdkd',
  'red-knight': 'kzpqxjdvzq',
  'square-remover': 'swhzkxwjdq',
};

function fromFormat1(manifest: Manifest): Manifest {
  const { name, code } = manifest.problem;
  const today = code === UNCHANGED_RULES[name] ? builtInHashes().problems[name] : code;
  return { ...manifest, problem: { ...manifest.problem, code: today, isFormat1: true } };
}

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
  return withPathsOfToday(manifest.formatVersion === 1 ? fromFormat1(manifest) : manifest, folder);
}
