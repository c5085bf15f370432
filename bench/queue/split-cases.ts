import { hostname } from 'node:os';
import { join } from 'node:path';
import type { Standings } from '../run/standings.ts';
import { readResults } from '../store/read-results.ts';
import { type Result, RUN_FILES } from '../store/result.ts';
import type { RunFolder } from '../store/run-folder.ts';

/**
 * Takes out the timed results of every case that only some strategies have played, if the others might now play it on
 * another machine. The case is then played, or fetched from the queue, whole. Returns how many results went.
 */
export async function discardSplitCases(run: RunFolder, standings: Standings, isQueued: boolean): Promise<number> {
  const { recorded, planned, winner } = standings;
  if (recorded === 0 || recorded >= planned || winner !== undefined) return 0;
  const here = hostname();
  const playing = [...run.manifest.strategies.keys()].filter((place) => standings.isPlaying(place));
  const isSplit = (result: Result): boolean =>
    result.work === undefined &&
    (isQueued || (result.host ?? here) !== here) &&
    standings.isPlaying(standings.placeOf(result) as number) &&
    playing.some((place) => !standings.isDone(run.cases.indexOf(result.case), result.repeat, place));

  let count = 0;
  await readResults(join(run.path, RUN_FILES.results), (result) => {
    if (isSplit(result)) count++;
  });
  if (count > 0) await run.discard(isSplit);
  return count;
}
