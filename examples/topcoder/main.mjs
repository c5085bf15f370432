// Takes every item that still fits.
import { readFileSync } from 'node:fs';

let [room, ...sizes] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
for (const [item, size] of sizes.entries()) {
  if (size > room) continue;
  room -= size;
  console.log(item);
}
console.error(`[DATA] n = ${sizes.length}`);
console.error(`[DATA] left = ${room}`);
