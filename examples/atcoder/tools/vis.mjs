// Behaves like AtCoder's `vis in.txt out.txt`: it writes vis.html, and a wrong answer scores 0.
import { readFileSync, writeFileSync } from 'node:fs';

const numbers = (file) => readFileSync(file, 'utf8').trim().split(/\s+/).map(Number);
const [n, k, ...stones] = numbers(process.argv[2]);
const answer = numbers(process.argv[3]);
const heaps = Array(k).fill(0);

if (answer.length === n && answer.every((heap) => heap in heaps)) {
  for (const [stone, heap] of answer.entries()) heaps[heap] += stones[stone];
  console.log(`[DATA] lightest = ${Math.min(...heaps)}`);
  console.log(`Score = ${Math.max(...heaps)}`);
} else {
  console.log(`Expected ${n} numbers from 0 to ${k - 1}`);
  console.log('Score = 0');
}
writeFileSync('vis.html', `<p>${heaps.join(' ')}</p>`);
