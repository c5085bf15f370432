import type { Place } from '../../replay/draw.ts';
import type { Frame, Playback, Replay } from '../../replay/replay.ts';
import { stepAt, Timeline } from '../../replay/timeline.ts';
import { readAnswer } from '../judge.ts';
import { DIRECTIONS, Game, type Puzzle, partner, type Swap } from '../rules.ts';
import { boardView, legend, type Scene, type Stage, tapeView } from './views.ts';

function place({ row, column }: Place): string {
  return `row ${row}, column ${column}`;
}

/** Plays one move and lists what happens in it. The first move begins with the squares that the case came with. */
function stagesOf(game: Game, swap: Swap): Stage[] {
  const stages: Stage[] = [];
  let before = game.copy();
  const record = (event: Pick<Stage, 'swap' | 'removal'>): void => {
    const after = game.copy();
    stages.push({ before, after, ...event });
    before = after;
  };
  const settle = (): void => {
    for (let removal = game.removeSquare(); removal; removal = game.removeSquare()) record({ removal });
  };
  settle();
  game.swap(swap);
  record({ swap });
  settle();
  return stages;
}

/** The stages before the swap, if `index` is among them, or else those from the swap on. */
function partOf(stages: Stage[], index: number): Stage[] {
  const swapAt = stages.findIndex((stage) => stage.swap);
  return index < swapAt ? stages.slice(0, swapAt) : stages.slice(swapAt);
}

function captionOf(stages: Stage[], index: number, done: number): string {
  const next = done === 1 ? index + 1 : index;
  const part = partOf(stages, next);
  const squares = part.filter((stage) => stage.removal);
  const [{ swap }] = part;
  const removal = stages.at(next)?.removal;
  if (removal !== undefined || swap === undefined) {
    const origin = swap === undefined ? ', which the board came with' : '';
    return `Square ${squares.indexOf(stages[next]) + 1} of ${squares.length} at ${place(removal as Place)}${origin}.`;
  }
  const swapping = `Swap ${place(swap)} ${DIRECTIONS[swap.direction].name}`;
  if (next < stages.length) return `${swapping}.`;
  const given = stages.length > part.length ? ` The board came with ${stages.length - part.length}.` : '';
  return `${swapping}: ${squares.length || 'no'} ${squares.length > 1 ? 'squares' : 'square'} removed.${given}`;
}

/** Where a bad move points, if it starts on the board. This only places the mark: the judge has found the fault. */
function attemptOf({ n }: Puzzle, answer: string, index: number): Scene['attempt'] {
  const words = answer.trim().split(/\s+/, 3 * index + 3);
  const [row, column, direction] = words.slice(3 * index).map(Number);
  if (![row, column].every((value) => Number.isInteger(value) && value >= 0 && value < n)) return undefined;
  const from = { row, column };
  return { from, to: direction in DIRECTIONS ? partner({ row, column, direction }) : from };
}

function open(puzzle: Puzzle, answer: string): Playback {
  const { swaps, fault } = readAnswer(puzzle, answer);
  const attempt = fault === undefined ? undefined : attemptOf(puzzle, answer, swaps.length);
  const timeline = new Timeline(new Game(puzzle), swaps.length, {
    copy: (game) => game.copy(),
    play: (game, index) => {
      game.settle();
      game.swap(swaps[index]);
      game.settle();
    },
    measure: (game) => game.score,
  });
  const given = new Game(puzzle).settle().length;
  const frameOf = (scene: Scene, caption: string, move: number): Frame => {
    const { score } = scene.game;
    return {
      caption,
      facts: {
        Score: score,
        'Squares a move': move === 0 || score < given ? '–' : ((score - given) / move).toFixed(3),
      },
      views: [boardView(scene), tapeView(scene)],
    };
  };
  const stagesAt = (move: number): Stage[] => stagesOf(timeline.after(move - 1), swaps[move - 1]);
  return {
    length: swaps.length + (fault === undefined ? 0 : 1),
    fault,
    curve: timeline.curve,
    stages: (move) => (move <= swaps.length ? stagesAt(move).length : 1),
    frame(time, isPlaying) {
      const { step: move, done: moveDone } = stepAt(time);
      if (move === 0) return frameOf({ game: timeline.after(0), past: [] }, 'The board as given.', 0);
      if (move > swaps.length) {
        return frameOf({ game: timeline.after(swaps.length), past: [], attempt }, `Invalid: ${fault}`, swaps.length);
      }
      const stages = stagesAt(move);
      const { step, done } = stepAt(moveDone * stages.length);
      const stage = stages[step - 1];
      const part = partOf(stages, step - 1);
      const before = part.slice(0, part.indexOf(stage));
      const scene: Scene =
        done === 1
          ? { game: stage.after, past: [...before, stage], square: stages[step]?.removal, isDimmed: !isPlaying }
          : { game: stage.before, past: before, square: stage.removal, motion: { stage, done } };
      return frameOf(scene, captionOf(stages, step - 1, done), move);
    },
  };
}

export const squareRemoverReplay: Replay<Puzzle> = { unit: 'move', curve: 'Score', speed: 1, legend, open };
