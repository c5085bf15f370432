import { join, relative } from 'node:path';
import { choiceFlags } from '../core/case-options.ts';
import type { JobResult } from '../core/job.ts';
import type { Manifest } from '../core/manifest.ts';
import type { Result } from '../core/result.ts';
import { formatDuration } from '../core/values.ts';
import { identityOf, kindOf, type Variant } from '../core/variant.ts';
import { commandLine } from '../process/shell.ts';
import { isFromScenario } from '../project/irace-problem.ts';
import { CONFIG_FILE } from '../project/setup.ts';
import { parseSpec } from '../project/strategies.ts';
import { plainLabelOf } from '../store/versions.ts';

function caseFlags({ cases }: Manifest, name: string): string[] {
  return cases.kind === 'seeds'
    ? ['--seeds', name, ...choiceFlags(cases.choice)]
    : ['--cases', relative('.', join(cases.folder, name))];
}

/** `strategy` is what names the variant on the command line. */
function commandFor(manifest: Manifest, { budgetMs, work }: Variant, result: Result, strategy: string[]): string {
  const { problem, rngSeed } = manifest;
  if (isFromScenario(problem)) return '# the first line of its log is the call of the target runner';
  const config = relative('.', problem.config?.file ?? CONFIG_FILE);
  const seed = rngSeed + result.repeat;
  return commandLine([
    ...['stratbench', 'run', problem.name, ...strategy],
    ...caseFlags(manifest, result.case),
    ...['--budget', formatDuration(budgetMs)],
    ...(work === undefined ? [] : ['--work', String(work)]),
    ...(config === CONFIG_FILE ? [] : ['--config', config]),
    ...(seed === 0 ? [] : ['--rng-seed', String(seed)]),
  ]);
}

/** The command that plays a stored job again, with the very code that played it, whatever was edited since. */
export function repeatCommand(manifest: Manifest, result: Result): string {
  const own = manifest.strategies.find((variant) => kindOf(identityOf(variant)) === kindOf(result));
  const variant = own ?? manifest.strategies[0];
  // A study's trial is its one version with the parameters in the trial's label.
  const name = own ? plainLabelOf(own) : parseSpec(variant.label).name;
  const params = own ? '' : result.strategy.slice(parseSpec(result.strategy).name.length);
  return commandFor(manifest, variant, result, [`${name}@${variant.version}${params}`]);
}

/** The value of `--exec` that the variant's label needs, if any. */
export function execOf({ label, source }: Variant): string[] {
  const isNamed = source.kind === 'program' && (label === source.name || label.startsWith(`${source.name}:`));
  return isNamed ? [`${source.name}=${source.command}`] : [];
}

/** As `repeatCommand`, but with the strategy as it was typed, so that the command also tries a fix. */
function retryCommand(manifest: Manifest, variant: Variant, result: Result): string {
  if (plainLabelOf(variant) !== variant.label) return repeatCommand(manifest, result);
  return commandFor(manifest, variant, result, [variant.label, ...execOf(variant).flatMap((exec) => ['--exec', exec])]);
}

function logCommand(
  folder: string,
  { strategies }: Manifest,
  { strategy, case: name, repeat, budget, work }: Result,
): string {
  const isSwept = strategies.filter(({ label }) => label === strategy).length > 1;
  const which = budget === undefined ? ['--work', String(work)] : ['--budget', formatDuration(budget)];
  return commandLine([
    'stratbench',
    'log',
    folder,
    strategy,
    name,
    ...(isSwept ? which : []),
    ...(repeat > 0 ? ['--repeat', String(repeat)] : []),
  ]);
}

/** Says why a job failed, where its log is, and how to play it again. */
export function failureNote(folder: string, manifest: Manifest, variant: Variant, job: JobResult): string {
  const { result, transcript } = job;
  return [
    `${variant.label} on case ${result.case}: ${result.status}: ${transcript.reason}`,
    ...(transcript.log === '' ? [] : [`  log:    ${logCommand(folder, manifest, result)}`]),
    `  repeat: ${retryCommand(manifest, variant, result)}`,
  ].join('\n');
}
