// The licence texts of the libraries that a bundle holds.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Metafile } from 'esbuild';
import license, { type Dependency } from 'rollup-plugin-license';

/** The two hooks by which the plugin learns of a bundle's files, and reports. */
interface Hooks {
  renderChunk(code: string, chunk: { modules: object }, options: { sourcemap: false }): unknown;
  generateBundle(): void;
}

/** Some packages give their licence only at the end of their README. */
function textOf({ name, licenseText, noticeText }: Dependency): string {
  const text = licenseText ?? /^\W*licen[cs]e\b.*/ims.exec(readFileSync(`node_modules/${name}/README.md`, 'utf8'))?.[0];
  if (text === undefined) throw new Error(`${name} is bundled, but has no licence text`);
  return `${text}\n${noticeText ?? ''}`.trim();
}

/** One text for all of these outputs of esbuild. */
export function noticesOf(outputs: Metafile['outputs'][string][]): string {
  const modules = outputs
    .flatMap(({ inputs }) => Object.entries(inputs))
    .map(([file, { bytesInOutput }]) => [resolve(file), { renderedLength: bytesInOutput }]);
  const users = new Map<string, string[]>();
  const output = (libraries: Dependency[]): void => {
    for (const library of libraries.sort((one, other) => String(one.name).localeCompare(String(other.name)))) {
      const text = textOf(library);
      users.set(text, [...(users.get(text) ?? []), `${library.name} ${library.version} (${library.license})`]);
    }
  };
  const plugin = (license as unknown as (options: object) => Hooks)({ thirdParty: { multipleVersions: true, output } });
  plugin.renderChunk('', { modules: Object.fromEntries(modules) }, { sourcemap: false });
  plugin.generateBundle();
  return [...users].map(([text, names]) => `${names.join('\n')}\n\n${text}\n\n${'-'.repeat(40)}\n\n`).join('');
}
