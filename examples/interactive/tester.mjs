// Behaves like AtCoder's `tester cmd args... < in.txt > out.txt`: the program's output goes to stdout, and the score
// to stderr, which it shares with the program.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [n, hidden] = readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const program = spawn(process.argv[2], process.argv.slice(3), { stdio: ['pipe', 'pipe', 'inherit'] });
program.stdin.on('error', () => {});

async function play() {
  let guesses = 0;
  program.stdin.write(`${n}\n`);
  for await (const line of createInterface(program.stdout)) {
    console.log(line);
    if (!/^\d+$/.test(line) || ++guesses > n) break;
    program.stdin.write(`${Math.sign(hidden - Number(line))}\n`);
    if (Number(line) === hidden) return guesses;
  }
  console.error('The number was not found');
  return 0;
}

console.error(`Score = ${await play()}`);
program.stdin.end();
