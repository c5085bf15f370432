// A rare pattern's weight is mostly noise, and neighbouring classes play alike, so a mean with them is nearer the truth.
import type { Weights } from '../../strategies/square-remover/weights.ts';

/** How much a set of the next size counts, and one with a colour more or fewer, beside 1 for the set itself. */
const SIZE_SHARE = 0.7;
const COLOR_SHARE = 0.4;

function shareOf(other: Weights, set: Weights): number {
  const colorsApart = Math.abs(other.colors - set.colors);
  if (other.minN === set.minN) return [1, COLOR_SHARE, 0][colorsApart];
  return colorsApart === 0 && (other.minN === set.maxN + 1 || other.maxN === set.minN - 1) ? SIZE_SHARE : 0;
}

/** Replaces each set by a weighted mean of itself and those of its neighbours that are among `sets`. */
export function blend(sets: readonly Weights[]): Weights[] {
  return sets.map((set) => {
    const shares = sets.map((other) => shareOf(other, set));
    const total = shares.reduce((sum, share) => sum + share);
    const mean = (read: (other: Weights) => number): number =>
      Math.round(sets.reduce((sum, other, index) => sum + shares[index] * read(other), 0) / total);
    return {
      ...set,
      moveCost: mean(({ moveCost }) => moveCost),
      squareWorth: mean(({ squareWorth }) => squareWorth),
      pieces: set.pieces.map((_, index) => mean(({ pieces }) => pieces[index])),
    };
  });
}
