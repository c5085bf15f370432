// A case is the number of towns, then x and y of each. They stand 10 apart on a grid with an even side, so the
// shortest tour of n towns is 10 n long.
import { readFileSync } from 'node:fs';

export const numbersIn = (file) => readFileSync(file, 'utf8').trim().split(/\s+/).map(Number);

/** The rounded distance between each two towns. */
export function readDistances(file) {
  const [count, ...words] = numbersIn(file);
  const towns = Array.from({ length: count }, (_, town) => words.slice(2 * town, 2 * town + 2));
  return towns.map(([x, y]) => towns.map(([toX, toY]) => Math.round(Math.hypot(x - toX, y - toY))));
}

export const lengthOf = (tour, distances) => tour.reduce((sum, town, at) => sum + distances[town][tour.at(at - 1)], 0);
