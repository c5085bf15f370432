import { extname } from 'node:path';
import { messageOf } from '../../../problems/input-error.ts';
import type { Problem } from '../../../problems/problem.ts';
import type { CommandProblem } from '../../project/tools/command-problem.ts';
import type { Side } from './recording.ts';

const NO_PICTURE = "This answer has no picture: the problem's judge or `visualizer` left no .html, .svg or .png file.";

/**
 * TopCoder's testers draw only into a window of their own, where they can play an answer from a file. This is the
 * command for that, given the `log` command of the job. Undefined for other problems.
 */
export function windowCommand(problem: Problem, seed: string, log: string): string | undefined {
  const { tester = '', visualizer } = (problem as Partial<CommandProblem>).commands ?? {};
  const shown = tester
    .replace(/ -exec "?\{solver\}"?/, ' -loadSolOutput "$d"')
    .replace(/ -novis\b/, '')
    .replace('{seed}', seed);
  if (visualizer || !/ -novis\b/.test(tester) || !/^\d+$/.test(seed) || /\{\w+\}/.test(shown)) return undefined;
  return `d=$(mktemp -d) && ${log} --print answer > "$d/${seed}.out" && ${shown}`;
}

/** The contest's own picture of an answer. Visualizers often fail on a bad one, which leaves the log worth seeing. */
export function pictureOf(
  problem: Problem,
  puzzle: unknown,
  { answer, inWindow }: Side,
): Pick<Side, 'picture' | 'noPicture'> {
  if (inWindow !== undefined) return { noPicture: 'The tester draws only into a window of its own.' };
  try {
    const drawn = problem.picture?.(puzzle, answer);
    if (drawn === undefined) return { noPicture: NO_PICTURE };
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
