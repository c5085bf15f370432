import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { MB, readText, within } from '../../core/text.ts';
import { type Manifest, readManifest } from '../../store/manifest.ts';
import { STUDY_FILES, type StudySettings } from '../settings.ts';
import type { StudySummary } from './summary.ts';

const MOST_SUMMARY_BYTES = 256 * MB;

/** The summary of a study that has played nothing. */
export function blankSummary({ problem, strategies: [base], study }: Manifest): StudySummary {
  const { jobs, forMs, defaults } = study as StudySettings;
  return {
    problem: problem.name,
    strategy: base.label,
    state: 'unfinished',
    jobs: 0,
    failures: 0,
    elapsedMs: 0,
    limits: { jobs, forMs },
    defaults,
    environment: base.source.kind === 'program' ? base.params : undefined,
    classes: [],
  };
}

/** A study as it stands. While it runs, that is at most ten seconds old. */
export function loadStudy(folder: string): StudySummary {
  const manifest = readManifest(folder);
  if (manifest.kind !== 'study') throw new InputError(`${folder} is a batch, not a tuning study`);
  const file = join(folder, STUDY_FILES.summary);
  if (!existsSync(file)) return blankSummary(manifest);
  const text = readText(file, MOST_SUMMARY_BYTES);
  const damaged = `${file} is damaged; delete it, and \`stratbench resume\` writes it again`;
  const summary: StudySummary = within(damaged, () => JSON.parse(text));
  if (!Array.isArray(summary?.classes)) throw new InputError(damaged);
  return summary;
}
