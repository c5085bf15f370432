// Puts each stone on the lightest heap: the heaviest stones first, unless the parameter SORT is 0.
import { readFileSync } from 'node:fs';

const [, k, ...stones] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const order = [...stones.keys()];
if (process.env.SORT !== '0') order.sort((a, b) => stones[b] - stones[a]);

const heaps = Array(k).fill(0);
const answer = [];
for (const stone of order) {
  answer[stone] = heaps.indexOf(Math.min(...heaps));
  heaps[answer[stone]] += stones[stone];
}
console.log(answer.join(' '));
