// Commands that must answer at once.
import { execFileSync } from 'node:child_process';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cli, measure, medianMs, report, scratch } from './measure.ts';

function save(file: string, args: string): void {
  const [program, ...words] = cli(args);
  writeFileSync(join(scratch, file), execFileSync(program, words, { cwd: scratch, stdio: 'pipe' }));
}

export async function startUp(): Promise<void> {
  const sizes = { 'red-knight': 200, chameleon: 100, 'square-remover': 16 };
  for (const [problem, n] of Object.entries(sizes)) {
    save(`${problem}.in`, `gen ${problem} --seed 7001 --n ${n}`);
    save(`${problem}.out`, `solve ${problem} ${problem}.in --budget 300ms`);
  }
  const bare = await medianMs(21, [process.execPath, '-e', '0']);
  report('`node -e 0`', `${bare.toFixed(0)} ms`);
  const commands = [
    ...['--help', 'list', 'solve red-knight red-knight.in'],
    ...Object.entries(sizes).map(([problem, n]) => `gen ${problem} --seed 7001 --n ${n}`),
    ...Object.keys(sizes).map((problem) => `judge ${problem} ${problem}.in ${problem}.out`),
  ];
  for (const command of commands) {
    report(`\`${command}\``, `+${((await medianMs(11, cli(command))) - bare).toFixed(0)} ms`, 'at most +100 ms');
  }
  for (const problem of ['chameleon', 'square-remover']) {
    const { ms } = await measure(cli(`solve ${problem} ${problem}.in --budget 2s`));
    report(`\`solve ${problem} --budget 2s\`, whole process`, `${ms.toFixed(0)} ms`, 'at most 2,500 ms');
  }
}

export async function refusals(): Promise<void> {
  writeFileSync(join(scratch, 'huge.in'), '');
  truncateSync(join(scratch, 'huge.in'), 2 ** 32);
  const hundred = Array.from({ length: 100 }, (_, value) => value);
  const refused = {
    '4,000,000,000 seeds': 'run red-knight --seeds 1-4000000000',
    'a case file of 4 GB': 'solve chameleon huge.in',
    'a sweep of 1,000,000 settings': `run red-knight --exec p=true --sweep A=${hundred} --sweep B=${hundred} --sweep C=${hundred}`,
  };
  for (const [what, command] of Object.entries(refused)) {
    report(`Refusing ${what}`, `${(await medianMs(3, cli(command), 2)).toFixed(0)} ms`, 'quick');
  }
}
