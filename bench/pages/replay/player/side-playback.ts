import type { Playback, Replay } from '../../../../problems/replay/replay.ts';
import type { Side } from '../recording.ts';

const ENDINGS = { timeout: 'Timed out', memory: 'Out of memory', crash: 'Crashed' };

/** The judge never saw the answer of a job that was stopped, so what there is of it plays with no word of the judge's. */
export function playbackOf(replay: Replay, puzzle: unknown, { answer, status, reason }: Side): Playback {
  const playback = replay.open(puzzle, answer);
  if (status === 'ok' || status === 'invalid') return playback;
  const length = Math.max(0, playback.curve.length - 1);
  const fault = ENDINGS[status] + (reason === undefined ? '' : `: ${reason}`);
  return {
    ...playback,
    length,
    fault,
    frame: (time, isPlaying) => ({ ...playback.frame(time, isPlaying), ...(time >= length && { caption: fault }) }),
  };
}
