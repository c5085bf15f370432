// A compiled solver and a judge that is a command, through the workbench and through a bare loop; and what traces cost.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvRecords } from '../../bench/store/read-csv.ts';
import { cli, measure, median, report, scratch, seconds } from './measure.ts';

const THREADS = 2;
const ROUNDS = 5;
const CASES = 3000;

const SOLVER = `#include <stdio.h>
int main(void) { long n; if (scanf("%ld", &n) != 1) return 1; printf("%ld\\n", n + 1); }`;
const JUDGE = 'sed "s/^/Score = /"';

/** Does fixed work for about a second, and with TRACES set claims a better score that many times. */
const TRACER = `#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int traces = atoi(getenv("TRACES"));
  volatile unsigned long x = 1;
  for (int step = 0; step < 1000; step++) {
    for (int i = 0; i < 500000; i++) x = x * 6364136223846793005UL + 1;
    if (step < traces) fprintf(stderr, "[TRACE] %d %d\\n", step, step);
  }
  puts("1");
}`;
const TRACING_STRATEGY = `import { defineStrategy, integer, redKnight } from 'stratbench';
export default defineStrategy(redKnight, { name: 'tracer', params: { traces: integer(0, 1e5, { default: 0 }) },
  solve(_, { params, trace }) {
    let x = 1;
    for (let step = 0; step < 1e4; step++) {
      for (let i = 0; i < 1e5; i++) x = Math.imul(x, 1664525) + 1 | 0;
      if (step < params.traces) trace(step);
    }
    return x === 0.5 ? [] : null;
  } });`;

/** Makes a project with the source as its program, and returns its folder. */
function project(name: string, source: string, cases: number): string {
  const folder = join(scratch, name);
  mkdirSync(join(folder, 'in'), { recursive: true });
  for (let seed = 0; seed < cases; seed++) writeFileSync(join(folder, 'in', `${seed}.txt`), `${seed}\n`);
  writeFileSync(join(folder, 'main.c'), source);
  execFileSync('cc', ['-O2', '-o', 'main', 'main.c'], { cwd: folder });
  writeFileSync(
    join(folder, 'stratbench.config.ts'),
    `import { commandProblem, defineConfig } from 'stratbench';
    const problem = commandProblem({ name: 'p', better: 'higher', cases: 'in', judge: '${JUDGE} {answer}' });
    export default defineConfig({ problems: [{ problem, programs: { main: './main' } }] });`,
  );
  return folder;
}

async function timeRun(folder: string, words: string): Promise<{ ms: number; rows: Record<string, string>[] }> {
  const out = join(scratch, 'judged-run');
  const { ms } = await measure(cli(`run ${words} --config ${folder}/stratbench.config.ts --out ${out}`));
  const rows = csvRecords(readFileSync(join(out, 'results.csv'), 'utf8'));
  rmSync(out, { recursive: true });
  return { ms, rows };
}

export async function judged(): Promise<void> {
  for (const count of [CASES, 100]) {
    const folder = project(`judged-${count}`, SOLVER, count);
    const answers = join(scratch, 'answers');
    const job = `./main <in/$0.txt >${answers}/$0.txt && ${JUDGE} ${answers}/$0.txt`;
    const loop = `cd ${folder} && seq 0 ${count - 1} | xargs -P ${THREADS} -n 1 sh -c '${job}' >${answers}/scores`;
    const [bare, ours]: number[][] = [[], []];
    // By turns, so that a change of load strikes both.
    for (let round = 0; round < ROUNDS; round++) {
      mkdirSync(answers);
      bare.push((await measure(['sh', '-c', loop])).ms);
      rmSync(answers, { recursive: true });
      const { ms, rows } = await timeRun(folder, `p --seeds 0-${count - 1} --threads ${THREADS}`);
      if (rows.filter((row) => Number(row.score) === Number(row.case) + 1).length !== count)
        throw new Error('wrong scores');
      ours.push(ms);
    }
    const ratio = (median(ours) / median(bare)).toFixed(2);
    report(
      `${count} cases of a C solver and a \`sed\` judge`,
      `${seconds(median(ours))}: ${ratio} times a bare \`xargs\` loop (${seconds(median(bare))})`,
      count === CASES ? '1.5 times' : '0.5 s',
    );
  }
}

export async function traces(): Promise<void> {
  const folder = project('traces', TRACER, 8);
  const strategy = join(scratch, 'tracer.ts');
  writeFileSync(strategy, TRACING_STRATEGY);
  for (const [what, words] of [
    ['1,000 `[TRACE]` lines', 'p main:TRACES=0 main:TRACES=1000'],
    ['10,000 calls of `context.trace`', `red-knight ${strategy}:traces=0 ${strategy}:traces=10000`],
  ]) {
    const { rows } = await timeRun(folder, `${words} --seeds 1-7 --threads 1 --budget 60s`);
    const [plain, traced] = [true, false].map((isPlain) =>
      median(rows.filter((row) => row.strategy.endsWith('=0') === isPlain).map((row) => Number(row.ms))),
    );
    report(`${what} in a job of ${seconds(plain)}`, `${(100 * (traced / plain - 1)).toFixed(1)}% longer`, '1%');
  }
}
