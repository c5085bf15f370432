// A manifest names the project by the path that it had. The project may have been renamed since, or the run moved.
import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import type { Manifest } from '../core/manifest.ts';
import type { Source, Variant } from '../core/variant.ts';

/** Where the project that lay in `was` lies now, for a run that began in `began` and lies in `folder`. */
function projectNow(was: string, began: string, folder: string): string {
  const inside = relative(was, began);
  if (folder === began && existsSync(was)) return was;
  if (!inside.startsWith('..') && folder.endsWith(sep + inside)) {
    const above = folder.slice(0, -inside.length - 1) || sep;
    // A run that was copied alone into another runs/ has no project above it.
    if (!existsSync(was) || above === process.cwd() || existsSync(join(above, '.stratbench'))) return above;
  }
  return existsSync(was) ? was : process.cwd();
}

function pathOf(source: Source): string | undefined {
  return source.kind === 'program' ? source.folder : source.kind === 'file' ? dirname(source.file) : undefined;
}

/** The manifest with its paths leading into the project as it lies today. */
export function withPathsOfToday(manifest: Manifest, typed: string): Manifest {
  const { problem, strategies } = manifest;
  const { config } = problem;
  const folder = resolve(typed);
  const was =
    problem.folder ??
    (config ? dirname(config.file) : strategies.map(({ source }) => source && pathOf(source)).find(Boolean));
  if (was === undefined) return manifest;
  // Format 1 does not say where the run lay, which was usually runs/.
  const began = manifest.folder ?? (existsSync(was) ? folder : join(was, 'runs', basename(folder)));
  const now = projectNow(was, began, folder);
  if (now === was) return manifest;

  const moved = (path: string): string =>
    `${path}${sep}`.startsWith(was + sep) ? join(now, relative(was, path)) : path;
  const movedVariant = (variant: Variant): Variant => {
    const { source, watched, params } = variant;
    const place =
      source.kind === 'program'
        ? { folder: moved(source.folder) }
        : source.kind === 'file' && { file: moved(source.file) };
    return {
      ...variant,
      source: { ...source, ...place },
      watched: Object.fromEntries(Object.entries(watched).map(([path, hash]) => [moved(path), hash])),
      params: Object.fromEntries(
        Object.entries(params).map(([name, value]) => [
          name,
          Object.hasOwn(watched, `${value}`) ? moved(`${value}`) : value,
        ]),
      ),
    };
  };
  return {
    ...manifest,
    folder,
    problem: { ...problem, folder: now, config: config && { ...config, file: moved(config.file) } },
    strategies: strategies.map(movedVariant),
  };
}
