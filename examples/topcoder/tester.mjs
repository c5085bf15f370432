// Behaves like a TopCoder tester jar: it makes the case from -seed, splits -exec at spaces, mixes the program's stderr
// into its own stdout, and gives a wrong answer the score -1.
import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';

const option = (name) => process.argv[process.argv.indexOf(name) + 1];
const [count, ...bytes] = hash('sha256', option('-seed'), 'buffer');
const sizes = bytes.slice(0, 10 + (count % 20)).map((byte) => byte + 1);
const room = 50 * sizes.length;

const [program, ...args] = option('-exec').split(' ');
const { stdout, stderr } = spawnSync(program, args, { input: `${room}\n${sizes.join(' ')}\n`, encoding: 'utf8' });
process.stdout.write(stderr);

const used = [...new Set(stdout.trim().split(/\s+/))].reduce((sum, item) => sum + sizes[item], 0);
if (!(used <= room)) console.log('ERROR: the items must exist and fit');
console.log(`Score = ${used <= room ? used / room : '-1.0'}`);
