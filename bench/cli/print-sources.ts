// The work of `restore` and `diff`.
import { resolve } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { diffVersions, restore } from '../batch/sources.ts';
import { printable, printableLines } from '../core/printable.ts';
import { counted } from '../core/wording.ts';
import { lineageOf, requireVersion, versionsOf } from '../store/versions.ts';

export function printRestored(problem: string, name: string, out: string, force: boolean): void {
  const version = requireVersion(versionsOf(problem), name);
  const { length } = restore(version, out, force);
  console.error(
    printable(`Restored ${counted(length, 'file')} of ${version.name} (${version.variant.label}) in ${resolve(out)}`),
  );
  // Sources alone would give the defaults.
  const { params, presets } = version.variant;
  const setting = Object.entries(params).map(([key, value]) => `${key}=${value}`);
  if (setting.length > 0) {
    console.error(
      printable(`It played with ${setting.join(' ')}${presets?.length ? ', and other values by class' : ''}.`),
    );
  }
}

/** `to` defaults to the last version, and `from` to its strategy's last other code, or else its last other setting. */
export function printDiff(problem: string, from?: string, to?: string): void {
  const versions = versionsOf(problem);
  const after = requireVersion(versions, to ?? versions.at(-1)?.name ?? 'v1');
  const lineage = lineageOf(after.variant.source);
  const others = versions.filter((version) => version !== after && lineageOf(version.variant.source) === lineage);
  const usual = others.findLast(({ variant }) => variant.ownCode !== after.variant.ownCode) ?? others.at(-1);
  const before = from === undefined ? usual : requireVersion(versions, from);
  if (before === undefined) throw new InputError(`${after.name} is the only version of ${after.variant.label}`);
  const patch = diffVersions(before, after);
  if (patch === '') console.error(`${before.name} and ${after.name} have the same sources and parameters.`);
  process.stdout.write(process.stdout.isTTY ? printableLines(patch) : patch);
}
