import { hostname } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import { loadCase } from '../core/case.ts';
import { RUN_FILES } from '../core/result.ts';
import { allowanceColumns, kindOf, type Player } from '../core/variant.ts';
import { contestOfRun } from '../project/setup.ts';
import { AnswerReader } from '../store/answers.ts';
import { type KnownRun, knownRuns } from '../store/known-runs.ts';
import { readResults } from '../store/read-results.ts';
import type { RunFolder } from '../store/run-folder.ts';
import type { Standings } from './progress.ts';

function kindOfPlayer(player: Player): string {
  return kindOf({ version: player.version, ...allowanceColumns(player) });
}

/**
 * Copies into the run the stored results of its missing jobs: those of the same code, parameters, case, random seed,
 * budget and host. Returns how many there were.
 */
export async function reuseResults(run: RunFolder, standings: Standings, isQueued: boolean): Promise<number> {
  const { strategies, repeats, rngSeed } = run.manifest;
  const { problem } = await contestOfRun(run.manifest.problem, run.stage.codeFolder);
  const kinds = strategies.map(kindOfPlayer);
  const host = hostname();
  const inputs = new Map<number, string>();
  const inputOf = (index: number): string => {
    if (!inputs.has(index)) inputs.set(index, loadCase(problem, run.cases.at(index), run.cases.choice).input);
    return inputs.get(index) as string;
  };

  const copyFrom = ({ folder, manifest }: KnownRun): Promise<void> => {
    const answers = new AnswerReader(folder);
    return readResults(join(folder, RUN_FILES.results), (stored) => {
      const index = run.cases.indexOf(stored.case);
      const repeat = manifest.rngSeed + stored.repeat - rngSeed;
      if (stored.host !== host || index < 0 || repeat < 0 || repeat >= repeats) return;
      for (const [place, kind] of kinds.entries()) {
        if (kind !== kindOf(stored) || standings.isDone(index, repeat, place) || stored.input !== inputOf(index))
          continue;
        // Other machines play the rest of the case, and a time here is not a time there.
        if (isQueued && stored.work === undefined && standings.isPlaying(place)) continue;
        // Under fixed work, a timeout came from a time limit, which may have been another one.
        if (stored.work !== undefined && stored.status === 'timeout') continue;
        const result = { ...stored, strategy: strategies[place].label, repeat };
        run.record({ result, transcript: answers.read(stored) });
        standings.add(result, place);
      }
    });
  };

  const before = standings.recorded;
  for (const known of knownRuns()) {
    const isUseful = known.manifest.strategies.some((player) => kinds.includes(kindOfPlayer(player)));
    if (!isUseful || resolve(known.folder) === resolve(run.path) || standings.recorded === standings.planned) continue;
    // What a damaged run can't supply is played.
    await copyFrom(known).catch((error) => {
      if (!(error instanceof InputError)) throw error;
    });
  }
  run.flush();
  return standings.recorded - before;
}
