// The figure of each answer over its moves, which is also the track of the scrubber.
import { Grid } from '../../../../problems/replay/draw.ts';
import type { Drawing, Playback, Surface } from '../../../../problems/replay/replay.ts';
import { formatValue } from './wording.ts';

/** The second answer's line differs in pattern too. The style sheet repeats both beside the labels. */
const DASHES = [[], [7, 5]];
const SECOND_COLOR = '#cc79a7';
/** In pixels: room for the cross at a bad move. */
const PADDING = 10;
const COLUMNS = 600;

/** The moves worth plotting: those of the lowest and highest value in each stretch, so that no spike is lost. */
function thin(curve: ArrayLike<number>, stride: number): number[] {
  const kept: number[] = [];
  for (let start = 0; start < curve.length; start += stride) {
    let [low, high] = [start, start];
    for (let move = start; move < Math.min(curve.length, start + stride); move++) {
      if (curve[move] < curve[low]) low = move;
      if (curve[move] > curve[high]) high = move;
    }
    kept.push(Math.min(low, high), Math.max(low, high));
  }
  return curve.length === 0 ? [] : [0, ...kept, curve.length - 1];
}

export function curveOf(name: string, playbacks: readonly Playback[], length: number): Drawing {
  const moves = playbacks.map(({ curve }) => thin(curve, Math.floor(length / COLUMNS) + 1));
  const top = Math.max(0, ...playbacks.flatMap(({ curve }, i) => moves[i].map((move) => curve[move])));
  const paint = (surface: Surface): void => {
    const { width, height, theme } = surface;
    // With as many cells as pixels, the grid's unit is a pixel.
    const grid = new Grid(surface, width, 0);
    const at = (move: number, value: number): { row: number; column: number } => ({
      row: height - PADDING - ((height - 2 * PADDING) * value) / Math.max(1, top),
      column: PADDING + ((width - 2 * PADDING) * move) / Math.max(1, length),
    });
    playbacks.forEach(({ curve, fault, length: end }, i) => {
      grid.pen.setLineDash(DASHES[i]);
      const places = moves[i].map((move) => at(move, curve[move]));
      grid.line(places, i === 0 ? theme.accent : SECOND_COLOR, 2);
      grid.pen.setLineDash([]);
      if (fault !== undefined) grid.cross(at(end, curve[curve.length - 1] ?? 0));
    });
  };
  return { text: length === 0 ? 'Nothing to play' : `${name}, 0 to ${formatValue(top)}`, paint };
}
