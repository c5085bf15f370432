import { relative } from 'node:path';
import { group } from 'd3-array';
import { InputError } from '../../problems/input-error.ts';
import type { History } from '../batch/history.ts';
import type { Loss } from '../batch/losses.ts';
import { runOn } from '../batch/run.ts';
import { someCases } from '../batch/some-cases.ts';
import type { CaseSet } from '../core/case-set.ts';
import type { Manifest } from '../core/manifest.ts';
import { formatDuration } from '../core/values.ts';
import type { Variant } from '../core/variant.ts';
import { findSetup, type ProblemSetup } from '../project/setup.ts';
import { execOf } from '../session/failure-note.ts';
import type { KnownRun } from '../store/known-runs.ts';
import { storedCases } from '../store/run-folder.ts';
import { lineageOf, plainLabelOf, type Version } from '../store/versions.ts';
import { type LossArguments, pickLosses } from './losses-table.ts';
import { printOutcome } from './print-outcome.ts';
import { terminal } from './terminal.ts';

/** What the cases of one run have in common. */
function originOf({ cases }: Manifest): string {
  return cases.kind === 'files' ? cases.folder : JSON.stringify(cases.choice);
}

/** The `--exec` that a program needs unless the config has it: the command that its label had last. */
function execToday({ versions }: History, variant: Variant, { programs }: ProblemSetup): string[] {
  const { source } = variant;
  if (source.kind !== 'program' || Object.hasOwn(programs, source.name)) return [];
  const last = versions.findLast((version) => lineageOf(version.variant.source) === lineageOf(source)) as Version;
  return execOf({ ...last.variant, label: plainLabelOf(variant) });
}

/** Plays the listed cases with today's code of the version's strategy. */
export async function playLosses(
  args: LossArguments & { threads?: string; out?: string; note?: string },
): Promise<void> {
  const { history, losses, shown } = await pickLosses(args);
  const { entry } = losses;
  if (shown.length === 0) return console.error('There is no such case to play.');
  const origins = group(shown, ({ run }) => originOf(run.manifest));
  if (origins.size > 1 && args.out !== undefined) {
    throw new InputError(
      `these cases take ${origins.size} runs, having other generator settings or folders: drop --out`,
    );
  }
  const { manifest } = entry.runs.findLast(({ jobs }) => jobs > 0) as KnownRun;
  const { problem, rngSeed, repeats, strategies } = manifest;
  const variant = strategies.find(({ version }) => version === entry.version.variant.version) as Variant;
  const config = problem.config && relative('.', problem.config.file);
  const options = {
    ...{ problem: problem.name, config, rngSeed, repeats },
    strategies: [plainLabelOf(variant)],
    exec: execToday(history, variant, await findSetup(problem.name, config)),
    budget: formatDuration(entry.budget ?? variant.budgetMs),
    work: entry.work,
    ...{ threads: args.threads, out: args.out, note: args.note, ...terminal() },
  };
  for (const listed of origins.values()) {
    const sets = new Map(
      [...new Set(listed.map(({ run }) => run))].map((run) => [run, storedCases(run.folder, run.manifest)]),
    );
    const setOf = ({ run }: Loss): CaseSet => sets.get(run) as CaseSet;
    // A file that was edited between runs stands in the list twice.
    const cases = new Map(listed.map((loss) => [loss.case, setOf(loss).at(setOf(loss).indexOf(loss.case))]));
    printOutcome(await runOn(options, (setup) => someCases(setup.problem, setOf(listed[0]), [...cases.values()])));
  }
}
