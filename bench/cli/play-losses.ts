import { relative } from 'node:path';
import { runOn } from '../batch/run.ts';
import { someCases } from '../batch/some-cases.ts';
import { formatDuration } from '../core/values.ts';
import { execOf } from '../session/failure-note.ts';
import { storedCases } from '../store/run-folder.ts';
import { plainLabelOf } from '../store/versions.ts';
import { type LossArguments, pickLosses } from './losses-table.ts';
import { printOutcome } from './print-outcome.ts';
import { terminal } from './terminal.ts';

/** Plays the listed cases with today's code of the version's strategy. */
export async function playLosses(
  args: LossArguments & { threads?: string; out?: string; note?: string },
): Promise<void> {
  const { losses, shown } = await pickLosses(args);
  const { entry, run } = losses;
  if (shown.length === 0) return console.error('There is no such case to play.');
  const { problem, rngSeed, repeats, strategies } = run.manifest;
  const variant = strategies.find(({ label }) => label === losses.label) ?? entry.version.variant;
  const stored = storedCases(run.folder, run.manifest);
  const indices = shown.map((loss) => stored.indexOf(loss.case));
  const options = {
    ...{ problem: problem.name, config: problem.config && relative('.', problem.config.file), rngSeed, repeats },
    strategies: [plainLabelOf(variant)],
    exec: execOf(variant),
    budget: formatDuration(entry.budget ?? variant.budgetMs),
    work: entry.work,
    ...{ threads: args.threads, out: args.out, note: args.note },
  };
  printOutcome(await runOn({ ...options, ...terminal() }, (setup) => someCases(setup.problem, stored, indices)));
}
