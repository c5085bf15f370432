import { join, relative } from 'node:path';
import { choiceFlags } from '../core/case-options.ts';
import type { JobResult } from '../core/job.ts';
import type { Manifest } from '../core/manifest.ts';
import { formatDuration } from '../core/values.ts';
import type { Variant } from '../core/variant.ts';
import { commandLine } from '../process/shell.ts';
import { CONFIG_FILE } from '../project/setup.ts';

function repeatCommand({ problem, cases, rngSeed }: Manifest, variant: Variant, { result }: JobResult): string {
  const { label, source, budgetMs, work } = variant;
  const config = relative('.', problem.config?.file ?? CONFIG_FILE);
  const seed = rngSeed + result.repeat;
  return commandLine([
    ...['stratbench', 'run', problem.name, label],
    ...(source.kind === 'program' ? ['--exec', `${source.name}=${source.command}`] : []),
    ...(cases.kind === 'seeds'
      ? ['--seeds', result.case, ...choiceFlags(cases.choice)]
      : ['--cases', relative('.', join(cases.folder, result.case))]),
    ...['--budget', formatDuration(budgetMs)],
    ...(work === undefined ? [] : ['--work', String(work)]),
    ...(config === CONFIG_FILE ? [] : ['--config', config]),
    ...(seed === 0 ? [] : ['--rng-seed', String(seed)]),
  ]);
}

/** Says why a job failed, where its log is, and how to play it again. */
export function failureNote(folder: string, manifest: Manifest, variant: Variant, job: JobResult): string {
  const { result, transcript } = job;
  return [
    `${variant.label} on case ${result.case}: ${result.status}: ${transcript.reason}`,
    ...(transcript.log === ''
      ? []
      : [`  log:    ${commandLine(['stratbench', 'log', folder, variant.label, result.case])}`]),
    `  repeat: ${repeatCommand(manifest, variant, job)}`,
  ].join('\n');
}
