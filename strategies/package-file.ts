import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of a file that ships in this package, whether the caller runs from source or from the bundle. */
export function packageFile(...path: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('stratbench/package.json')), ...path);
}
