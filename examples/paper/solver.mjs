// Three searches that reverse a stretch of the tour at random, and differ in which longer tours they accept.
import { lengthOf, readDistances } from './towns.mjs';

const [method, file, seed, budgetMs] = process.argv.slice(2);
const distances = readDistances(file);
const count = distances.length;
const endMs = 0.7 * budgetMs;

let state = 1 + (seed % 2147483646);
function random() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const below = (limit) => Math.floor(random() * limit);

function randomTour() {
  const keys = distances.map(random);
  return [...distances.keys()].sort((one, other) => keys[one] - keys[other]);
}

/** By how much a move may lengthen the tour, given the share of the time that is left. */
const slack = {
  restart: () => 0,
  threshold: (left) => 10 * left,
  anneal: (left) => -4 * left * Math.log(random()),
}[method];

let tour = randomTour();
let best = { length: Number.POSITIVE_INFINITY };
for (let round = 1; round === 1 || performance.now() < endMs; round++) {
  if (method === 'restart' && round % count === 0) tour = randomTour();
  const left = Math.max(0, 1 - performance.now() / endMs);
  for (let move = 0; move < 20 * count; move++) {
    const [one, other] = [below(count), below(count)];
    let [first, last] = one < other ? [one + 1, other] : [other + 1, one];
    const [before, after] = [distances[tour[first - 1]], distances[tour[(last + 1) % count]]];
    if (first >= last) continue;
    if (before[tour[last]] + after[tour[first]] - before[tour[first]] - after[tour[last]] > slack(left)) continue;
    for (; first < last; first++, last--) [tour[first], tour[last]] = [tour[last], tour[first]];
  }
  const length = lengthOf(tour, distances);
  if (length >= best.length) continue;
  best = { length, tour: [...tour] };
  console.error(`[TRACE] ${performance.now().toFixed(1)} ${length}`);
}
console.log(best.tour.join(' '));
