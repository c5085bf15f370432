// From a job in a page to the commands, and in `ui` the address, that show it.
import { commandLine } from '../../core/command-line.ts';
import { formatDuration } from '../../core/values.ts';
import { type Identity, plainLabel, type ResultSet } from '../../stats/result-set.ts';
import type { JobAddress } from './contents.ts';

export function addressOf({ jobs, strategies, cases, runs }: ResultSet, job: number): JobAddress {
  const { strategy, version, budget, work } = strategies[jobs.strategy[job]];
  const run = runs[jobs.run[job]].folder;
  return { run, strategy, version, budget, work, case: cases.name[jobs.case[job]], repeat: jobs.repeat[job] };
}

/** The `replay` or `log` command for a job of a run. `others` are the strategies that it could be taken for. */
export function jobCommand(command: 'replay' | 'log', job: JobAddress, others: readonly Identity[]): string {
  const namesakes = others.filter((other) => plainLabel(other) === plainLabel(job));
  const differIn = (key: 'version' | 'budget' | 'work'): boolean =>
    job[key] !== undefined && namesakes.some((other) => other[key] !== job[key]);
  return commandLine([
    ...[
      'stratbench',
      command,
      job.run ?? '',
      differIn('version') ? `${plainLabel(job)}@${job.version}` : job.strategy,
      job.case,
    ],
    ...(differIn('budget') ? ['--budget', formatDuration(job.budget ?? 0)] : []),
    ...(differIn('work') ? ['--work', String(job.work)] : []),
    ...(job.repeat > 0 ? ['--repeat', String(job.repeat)] : []),
  ]);
}

/** The path at which `ui` serves a job's replay. */
export function replayPath(job: JobAddress): string {
  const fields = Object.entries(job).filter(([, value]) => value !== undefined);
  return `/replay?${new URLSearchParams(fields)}`;
}
