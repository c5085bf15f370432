import { extname } from 'node:path';
import { messageOf } from '../../../problems/input-error.ts';
import type { Problem } from '../../../problems/problem.ts';
import type { Side } from './recording.ts';

/** The contest's own picture of an answer. Visualizers often fail on a bad one, which leaves the log worth seeing. */
export function pictureOf(problem: Problem, puzzle: unknown, { answer }: Side): Pick<Side, 'picture' | 'noPicture'> {
  try {
    const drawn = problem.picture?.(puzzle, answer);
    if (drawn === undefined) return { noPicture: "The contest's tools draw no picture of this answer." };
    const kind = extname(drawn.name).slice(1).toLowerCase();
    const bytes = Buffer.from(drawn.bytes);
    const isMarkup = ['html', 'htm', 'svg'].includes(kind);
    return {
      picture: isMarkup
        ? { markup: bytes.toString() }
        : { image: `data:image/${kind};base64,${bytes.toString('base64')}` },
    };
  } catch (error) {
    return { noPicture: `The visualizer failed: ${messageOf(error)}` };
  }
}
