import { between, type Place } from '../../replay/draw.ts';
import type { Playback, Replay } from '../../replay/replay.ts';
import { stepAt, Timeline } from '../../replay/timeline.ts';
import { draw } from '../judge.ts';
import { BLACK, Canvas, type Field, neighbour, PAINTS, placeOf, WALKS } from '../rules.ts';
import { legend, type Progress, placeOfCell, targetView, views } from './views.ts';

/** The actions that the cursor's trail reaches back. */
const TRAIL_LENGTH = 12;

function copy({ canvas, visits, wrong }: Progress): Progress {
  const twin = new Canvas(canvas.n);
  twin.cells.set(canvas.cells);
  twin.cursor = canvas.cursor;
  return { canvas: twin, visits: visits.slice(), wrong };
}

function begin({ n, cells }: Field): Progress {
  const canvas = new Canvas(n);
  const visits = new Uint32Array(n * n);
  visits[canvas.cursor] = 1;
  return { canvas, visits, wrong: cells.filter((colour, cell) => colour !== canvas.cells[cell]).length };
}

function directionOf(letter: string): number {
  return Math.max(WALKS.indexOf(letter), PAINTS.indexOf(letter));
}

function play(target: Field, progress: Progress, letter: string): void {
  const { canvas } = progress;
  const to = neighbour(canvas.n, canvas.cursor, directionOf(letter));
  const before = canvas.cells[to];
  canvas.act(letter);
  if (canvas.cells[to] !== before) progress.wrong += before === target.cells[to] ? 1 : -1;
  progress.visits[to]++;
}

/** Where a bad letter points, if it is a direction at all: the same step from the middle of a 3×3 field tells. */
function aimOf(from: Place, letter: string): Place {
  if (directionOf(letter) < 0) return from;
  const { row, column } = placeOfCell(3, neighbour(3, 4, directionOf(letter)));
  return { row: from.row + row - 1, column: from.column + column - 1 };
}

function captionOf(letter: string | undefined, { n, cells, cursor }: Canvas): string {
  if (letter === undefined) return 'The field at the start.';
  const colour = cells[cursor] === BLACK ? 'black' : 'white';
  const place = placeOf(n, cursor);
  return PAINTS.includes(letter)
    ? `${letter}: paint ${place} ${colour}.`
    : `${letter}: walk to ${place}, a ${colour} cell.`;
}

function open(picture: Field, answer: string): Playback {
  const { n } = picture;
  const target = { n, cells: Uint8Array.from(picture.cells) };
  const { actions, fault } = draw(target, answer);
  const badLetter: string | undefined = fault && answer.replace(/\s+/g, '')[actions.length];
  const length = actions.length + (badLetter === undefined ? 0 : 1);
  const timeline = new Timeline(begin(target), actions.length, {
    copy,
    play: (progress, index) => play(target, progress, actions[index]),
    measure: ({ wrong }) => wrong,
  });
  const stillTarget = targetView(target);
  return {
    length,
    fault,
    curve: timeline.curve,
    frame(time) {
      const { step, done } = stepAt(time);
      const played = Math.min(step, actions.length);
      const trailStart = Math.max(0, played - TRAIL_LENGTH);
      const progress = timeline.after(trailStart);
      const trail = [placeOfCell(n, progress.canvas.cursor)];
      for (const letter of actions.slice(trailStart, played)) {
        play(target, progress, letter);
        trail.push(placeOfCell(n, progress.canvas.cursor));
      }
      const last = trail.length - 1;
      if (step === played && last > 0) trail[last] = between(trail[last - 1], trail[last], done);
      const isAtFault = fault !== undefined && step === length;
      const attempt = isAtFault && badLetter !== undefined ? aimOf(trail[last], badLetter) : undefined;
      const mostVisits = progress.visits.reduce((most, visits) => Math.max(most, visits));
      return {
        caption: isAtFault ? `Invalid: ${fault}` : captionOf(actions[played - 1], progress.canvas),
        facts: { Actions: played, 'Cells wrong': progress.wrong, 'Most visits': mostVisits },
        views: views(
          { ...progress, target, trail, mostVisits, attempt, isUnfinished: isAtFault && !attempt },
          stillTarget,
        ),
      };
    },
  };
}

export const chameleonReplay: Replay<Field> = { unit: 'action', curve: 'Cells wrong', legend, open };
