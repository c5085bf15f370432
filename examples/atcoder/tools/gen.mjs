// Behaves like AtCoder's `gen seeds.txt`: the case of the file's i-th seed goes to in/000i.txt.
import { hash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';

mkdirSync('in', { recursive: true });
const seeds = readFileSync(process.argv[2], 'utf8').match(/\d+/g);
for (const [index, seed] of seeds.entries()) {
  const [size, heaps, ...bytes] = hash('sha512', seed, 'buffer');
  const stones = bytes.slice(0, 20 + (size % 30)).map((byte) => byte + 1);
  writeFileSync(
    `in/${String(index).padStart(4, '0')}.txt`,
    `${stones.length} ${3 + (heaps % 3)}\n${stones.join(' ')}\n`,
  );
}
