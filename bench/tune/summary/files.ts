// What a study leaves in its folder for people and other commands.

import { existsSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { type Cell, toCsv } from '../../core/csv.ts';
import type { Manifest } from '../../core/manifest.ts';
import { replaceFile } from '../../core/replace-file.ts';
import { MB, readText, within } from '../../core/text.ts';
import type { Source } from '../../core/variant.ts';
import type { BestFile } from '../../project/best-file.ts';
import { readManifest } from '../../store/manifest.ts';
import { STUDY_FILES, type StudySettings } from '../settings.ts';
import type { StudySummary } from './summary.ts';

const TRIAL_COLUMNS = ['trial', 'class', 'stage', 'jobs', 'failures', 'mean_score', 'estimate', 'chosen', 'strategy'];

/** trials.csv. A parameter that shares its name with a column gets `param_` in front. */
export function trialRows({ classes, defaults }: StudySummary): Cell[][] {
  const names = Object.keys(defaults);
  const [first, ...others] = TRIAL_COLUMNS;
  return [
    [first, ...names.map((name) => (TRIAL_COLUMNS.includes(name) ? `param_${name}` : name)), ...others],
    ...classes.flatMap(({ label, trials, chosen }) =>
      trials.map(({ trial, params, stage, jobs, failures, meanScore, estimate, strategy }) => [
        ...[trial, ...names.map((name) => params[name]), label, stage, jobs, failures, meanScore, estimate],
        ...[names.every((name) => params[name] === chosen[name]), strategy],
      ]),
    ),
  ];
}

export function writeSummary(folder: string, summary: StudySummary): void {
  replaceFile(join(folder, STUDY_FILES.trials), toCsv(trialRows(summary)));
  replaceFile(join(folder, STUDY_FILES.summary), `${JSON.stringify(summary)}\n`);
}

/** Paths are relative where the study lies beside the code, so that the two can move together. */
function codeOf(source: Source, folder: string): Pick<BestFile, 'strategy' | 'command' | 'folder'> {
  const isInProject = (path: string): boolean => `${resolve(path)}${sep}`.startsWith(`${resolve()}${sep}`);
  const pathTo = (path: string): string =>
    isInProject(folder) && isInProject(path) ? relative(folder, path) || '.' : path;
  if (source.kind === 'program')
    return { strategy: source.name, command: source.command, folder: pathTo(source.folder) };
  return { strategy: source.kind === 'file' ? pathTo(source.file) : source.name };
}

export function writeBest(folder: string, { problem, strategies: [base] }: Manifest, { classes }: StudySummary): void {
  const hasPresets = classes[0].label !== '';
  const improved = classes.filter(({ verdict }) => verdict?.outcome === 'better');
  const best: BestFile = {
    problem: problem.name,
    ...codeOf(base.source, folder),
    params: hasPresets ? base.params : classes[0].setting,
    presets:
      hasPresets && improved.length > 0 ? improved.map(({ when, chosen }) => ({ when, params: chosen })) : undefined,
  };
  const validation = classes.map(({ label, statement, verdict }) => ({
    class: label || undefined,
    statement,
    ...verdict,
  }));
  replaceFile(join(folder, STUDY_FILES.best), `${JSON.stringify({ ...best, validation }, undefined, 2)}\n`);
}

const SWITCHES = /\{params?(?::[^{}]*)?\}/g;
const MAX_SUMMARY_BYTES = 256 * MB;

/** The summary of a study that has played nothing. */
export function blankSummary({ problem, strategies: [base], study }: Manifest): StudySummary {
  const { jobs, forMs, defaults, fixed, switches } = study as StudySettings;
  return {
    problem: problem.name,
    strategy: base.label,
    state: 'unfinished',
    jobs: 0,
    failures: 0,
    elapsedMs: 0,
    limits: { jobs, forMs },
    defaults,
    fixed,
    switches:
      switches ?? (base.source.kind === 'program' ? base.source.command.match(SWITCHES) : undefined) ?? undefined,
    environment: base.source.kind === 'program' ? base.params : undefined,
    classes: [],
  };
}

/** A study as it stands. While it runs, its counts are at most ten seconds old. */
export function loadStudy(folder: string): StudySummary {
  const manifest = readManifest(folder);
  if (manifest.kind !== 'study') throw new InputError(`${folder} is a batch, not a tuning study`);
  const file = join(folder, STUDY_FILES.summary);
  if (!existsSync(file)) return blankSummary(manifest);
  const text = readText(file, MAX_SUMMARY_BYTES);
  const damaged = `${file} is damaged; delete it, and \`stratbench resume\` writes it again`;
  const summary: StudySummary = within(damaged, () => JSON.parse(text));
  if (!Array.isArray(summary?.classes)) throw new InputError(damaged);
  // Format 1 lacks the whole setting.
  const [{ params }] = manifest.strategies;
  for (const part of summary.classes) part.setting ??= { ...params, ...part.chosen };
  return { ...blankSummary(manifest), ...summary };
}
