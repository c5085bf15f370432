// An interruption can leave a case that only some of its strategies have played. If the others might now play it on
// another machine, its timed results are taken out, and it is played, or fetched from the queue, whole.
import { hostname } from 'node:os';
import { join } from 'node:path';
import { type Result, RUN_FILES } from '../core/result.ts';
import { readResults } from '../store/read-results.ts';
import type { RunFolder } from '../store/run-folder.ts';

/** `isOpen` says whether a result's case still has jobs to play. Returns how many results went. */
export async function discardSplit(
  run: RunFolder,
  isQueued: boolean,
  isOpen: (result: Result) => boolean,
): Promise<number> {
  const here = hostname();
  const isSplit = (result: Result): boolean =>
    result.work === undefined && (isQueued || (result.host ?? here) !== here) && isOpen(result);
  let count = 0;
  await readResults(join(run.path, RUN_FILES.results), (result) => {
    if (isSplit(result)) count++;
  });
  if (count > 0) await run.discard(isSplit);
  return count;
}
