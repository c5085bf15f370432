// One job's answer beside the best ever on its case.
import { InputError } from '../../../problems/input-error.ts';
import type { BestEver } from '../../batch/history.ts';
import { formatDuration, numberIn } from '../../core/values.ts';
import { findCase, type JobQuery } from '../../store/find-job.ts';
import type { KnownRun } from '../../store/known-runs.ts';
import { plainLabelOf } from '../../store/versions.ts';
import { recordingOf, renderReplay, type StoredCase, storedSide } from '../replay/record.ts';
import type { Side } from '../replay/recording.ts';
import type { JobAddress } from '../report/contents.ts';
import type { Project } from './project.ts';

function addressIn(fields: URLSearchParams): JobAddress {
  const text = (key: string): string | undefined => fields.get(key) ?? undefined;
  const [budget, work, repeat = 0] = ['budget', 'work', 'repeat'].map((key) => numberIn(text(key) ?? ''));
  return { strategy: text('strategy') ?? '', version: text('version'), case: text('case') ?? '', budget, work, repeat };
}

/** A version may have another label in this run than in the one that named it. */
function queryFor({ manifest }: KnownRun, job: JobAddress): JobQuery {
  const plain = plainLabelOf({ label: job.strategy });
  const own = manifest.strategies.find((variant) => variant.version === job.version && plainLabelOf(variant) === plain);
  return { ...job, strategy: own?.label ?? job.strategy, budget: job.budget ? formatDuration(job.budget) : undefined };
}

/** Undefined if its run no longer holds the answer. */
async function bestSide(project: Project, best: BestEver, found: StoredCase): Promise<Side | undefined> {
  const { version, budget, work } = best.entry;
  const job = {
    strategy: best.label,
    version: version.variant.version,
    budget,
    work,
    case: best.case,
    repeat: best.repeat,
  };
  try {
    const side = await storedSide(best.folder, queryFor(project.run(best.folder), job), found);
    return { ...side, label: `${plainLabelOf(best)}@${version.name}, the best ever` };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The page at a `replayPath`. */
export async function jobPage(project: Project, fields: URLSearchParams): Promise<string> {
  const run = project.run(fields.get('run') ?? undefined);
  const job = addressIn(fields);
  const found = await findCase(run.folder, job.case);
  const { problem, loaded } = found;
  const history = await project.history(problem.name, true);
  const name = history.versions.find(({ variant }) => variant.version === job.version)?.name;
  const label = [plainLabelOf({ label: job.strategy }), name].filter(Boolean).join('@');
  const own = { ...(await storedSide(run.folder, queryFor(run, job), found)), label };
  const record = history.recordsUnder(run.manifest.problem.code).get(loaded.input);
  const isBest = record !== undefined && own.score === record.score;
  const best = record === undefined || isBest ? undefined : await bestSide(project, record, found);
  const sides = isBest ? [{ ...own, label: `${label}, the best ever` }] : [own, ...(best ? [best] : [])];
  const home = `/#${new URLSearchParams({ view: 'run', run: run.folder })}`;
  return renderReplay({ ...recordingOf(problem, job.case, loaded, sides), home });
}
