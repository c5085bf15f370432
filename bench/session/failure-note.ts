import { join, relative } from 'node:path';
import { quote } from 'shell-quote';
import { choiceFlags } from '../core/case-options.ts';
import { formatDuration } from '../core/values.ts';
import type { Player } from '../core/variant.ts';
import { CONFIG_FILE } from '../project/setup.ts';
import type { Played } from '../store/answers.ts';
import type { Manifest } from '../store/manifest.ts';

/** A command for the shell, with quotes only where they are needed. */
export function commandLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote([word]))).join(' ');
}

function repeatCommand({ problem, cases, rngSeed }: Manifest, player: Player, { result }: Played): string {
  const { label, source, budgetMs, work } = player;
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
export function failureNote(folder: string, manifest: Manifest, player: Player, job: Played): string {
  const { result, transcript } = job;
  return [
    `${player.label} on case ${result.case}: ${result.status}: ${transcript.reason}`,
    ...(transcript.log === ''
      ? []
      : [`  log:    ${commandLine(['stratbench', 'log', folder, player.label, result.case])}`]),
    `  repeat: ${repeatCommand(manifest, player, job)}`,
  ].join('\n');
}
