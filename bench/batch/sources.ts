// A version's sources as they were: written out again, or set against another version's.
import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { InputError } from '../../problems/input-error.ts';
import type { Variant } from '../core/variant.ts';
import type { SourceFile } from '../project/frozen/tree.ts';
import { type StoredVariant, sourcesOf } from '../project/stored.ts';
import { storedVariant } from '../session/stored-strategy.ts';
import type { Version } from '../store/versions.ts';
import { writeFiles } from '../store/write-files.ts';

/** Two files that differ in more lines than this are not compared line by line. */
const MAX_CHANGED_LINES = 5000;

/** Without what the build made of them. */
function ownSources({ codeFolder, variant }: Omit<StoredVariant, 'problem'>): Map<string, SourceFile> {
  return new Map([...sourcesOf(codeFolder, variant)].filter(([, { isBuilt }]) => !isBuilt));
}

/** The paths at which two variants of one run differ. */
export function changedFiles(codeFolder: string, variants: [Variant, Variant]): string[] {
  const [before, after] = variants.map((variant) => ownSources({ codeFolder, variant }));
  const isSame = (path: string): boolean => {
    const [old, now] = [before.get(path), after.get(path)];
    return old !== undefined && now !== undefined && old.bytes.equals(now.bytes);
  };
  return [...new Set([...after.keys(), ...before.keys()])].filter((path) => !isSame(path));
}

/** Writes the sources at their paths within the project, and returns those. Only with `force` is a file overwritten. */
export function restore(version: Version, folder: string, force = false): string[] {
  const sources = ownSources(storedVariant(version));
  if (sources.size === 0) throw new InputError(`${version.name} (${version.variant.label}) has no stored sources`);
  // The config is no part of a program's version, so a project keeps its own.
  const { config, folder: project } = version.manifest.problem;
  if (version.variant.source.kind === 'program' && config && project) {
    const path = relative(project, config.file);
    if (existsSync(join(folder, path))) sources.delete(path);
  }
  writeFiles(sources, folder, force);
  return [...sources.keys()];
}

/** What sets a version apart besides its files, as lines that can be compared. */
function settingsOf({ variant: { source, params, presets } }: Version): Buffer {
  const lines = [
    ...(source.kind === 'program' ? [`command: ${source.command}`] : []),
    ...(source.kind === 'registered' ? [`strategy: ${source.name}`] : []),
    ...Object.entries(params)
      .map(([name, value]) => `${name} = ${value}`)
      .sort(),
    ...(presets ?? []).map((preset) => JSON.stringify(preset)),
  ];
  return Buffer.from(lines.map((line) => `${line}\n`).join(''));
}

function patchOf(names: string[], [before, after]: (Buffer | undefined)[]): string {
  if (before && after && before.equals(after)) return '';
  const [from, to] = [before, after].map((bytes, side) => (bytes ? names[side] : '/dev/null'));
  const isText = [before, after].every((bytes) => bytes === undefined || !bytes.includes(0));
  const [old, now] = [before, after].map((bytes) => bytes?.toString(isUtf8(bytes) ? 'utf8' : 'latin1') ?? '');
  const options = { context: 3, maxEditLength: MAX_CHANGED_LINES, headerOptions: FILE_HEADERS_ONLY };
  return (
    (isText && createTwoFilesPatch(from, to, old, now, undefined, undefined, options)) ||
    `Files ${from} and ${to} differ\n`
  );
}

/** A unified diff of the settings and the sources. Empty if they are the same. */
export function diffVersions(before: Version, after: Version): string {
  const sides = [before, after].map(storedVariant).map(ownSources);
  const paths = [...new Set(sides.flatMap((sources) => [...sources.keys()]))].sort();
  const named = (path: string): string[] => [before, after].map(({ name }) => `${name}/${path}`);
  const patches = paths.map((path) =>
    patchOf(
      named(path),
      sides.map((sources) => sources.get(path)?.bytes),
    ),
  );
  return patchOf(named('(settings)'), [before, after].map(settingsOf)) + patches.join('');
}
