import { join } from 'node:path';
import { RUN_FILES } from '../../core/result.ts';
import type { Source } from '../../core/variant.ts';
import type { ProblemSetup } from '../../project/setup.ts';
import { resolveStored } from '../../project/stored.ts';
import type { ResolvedStrategy } from '../../project/strategies.ts';
import { lineageOf, versionsOf } from '../../store/versions.ts';
import { portableCodeOf, type RunSpec } from './messages.ts';

/** The versions that a run asks for and the worker's own history holds. Only those of what is on offer count. */
export async function earlierVersions(
  setup: ProblemSetup,
  offered: ResolvedStrategy[],
  { entries }: RunSpec,
): Promise<ResolvedStrategy[]> {
  const isOffered = (source: Source): boolean => offered.some((one) => lineageOf(one.source) === lineageOf(source));
  const versions = versionsOf(setup.problem.name).filter(({ variant }) => isOffered(variant.source));
  const wanted = new Set(
    entries.flatMap(({ code }) => versions.findLast(({ variant }) => portableCodeOf(variant) === code) ?? []),
  );
  const found = await Promise.allSettled(
    [...wanted].map(({ folder, manifest, variant }) =>
      resolveStored(setup, { codeFolder: join(folder, RUN_FILES.code), problem: manifest.problem, variant }),
    ),
  );
  // The run is refused for one that can't be played again.
  return found.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
}
