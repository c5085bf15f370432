// The way from a job to its replay: a link where `ui` serves the page, and commands in a page that stands alone.
import type { NamedVariant } from '../../../stats/result-set.ts';
import { commandBox } from '../../page/command.ts';
import { type Child, element } from '../../page/element.ts';
import type { Contents, JobAddress } from '../contents.ts';
import { jobCommand, replayPath } from '../job-address.ts';
import { linkTo } from './controls.ts';

/** `content` as a link to the job's replay, if the page is served and the job is a run's. */
export function replayLink(
  { isServed }: Contents,
  job: JobAddress | undefined,
  content: Child,
): HTMLElement | undefined {
  return isServed && job?.run !== undefined ? element('a', { href: replayPath(job) }, content) : undefined;
}

/** A case's name, as a link to the job's replay, or else to the case's details in the table. */
export function caseLink(contents: Contents, job: JobAddress, text: string): HTMLElement {
  return (
    replayLink(contents, job, text) ??
    element('a', { href: linkTo({ case: job.case, find: undefined, page: undefined }) }, text)
  );
}

export function replayOffer(contents: Contents, job: JobAddress, strategies: NamedVariant[]): Child {
  if (job.run === undefined) return undefined;
  const link = replayLink(contents, job, 'Open its replay');
  return link ? element('p', {}, link) : commandBox('Replay', jobCommand('replay', job, strategies));
}
