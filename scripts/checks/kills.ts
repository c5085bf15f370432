// Kills a batch at random moments, resumes it each time, and checks that nothing is lost, doubled or left running.
// Usage: npx tsx scripts/checks/kills.ts [kills] [seed]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readProc } from '../../bench/process/process-tree.ts';
import { AnswerReader, jobKey } from '../../bench/store/answers.ts';
import { readResults } from '../../bench/store/read-results.ts';
import { Random } from '../../problems/random.ts';
import { packageFile } from '../../strategies/package-file.ts';

const kills = Number(process.argv[2] ?? 50);
const random = new Random('kills', process.argv[3] ?? 1);
const LONGEST_LIFE_MS = 1500;
/** Enough that the batch outlasts the kills. */
const CASES = kills * 60;

const folder = mkdtempSync(join(tmpdir(), 'stratbench-kills-'));
const out = join(folder, 'out');
/** Every process that descends from this script's runs has it in its environment. */
const mark = randomUUID();

writeFileSync(
  join(folder, 'stratbench.config.ts'),
  `import { defineConfig, defineProblem, defineStrategy } from 'stratbench';
  const problem = defineProblem({
    name: 'echo', about: 'Repeat the case', better: 'higher', budgetMs: 10000, memoryMb: 256,
    generate: (seed) => seed, parse: Number, format: String, features: () => ({}), formatAnswer: String,
    judge: (seed, answer) => ({ valid: true, score: Number(answer) }),
  });
  const quick = defineStrategy(problem, { name: 'quick', solve: (seed) => seed });
  const slow = defineStrategy(problem, { name: 'slow', solve: (seed) => new Promise((done) => setTimeout(done, 10, seed)) });
  export default defineConfig({
    problems: [{ problem, strategies: [quick, slow], programs: { forking: 'sleep 60 & sleep 0.01; cat' } }],
  });`,
);

function start(): ReturnType<typeof spawn> {
  const args = existsSync(join(out, 'manifest.json'))
    ? ['resume', out]
    : ['run', 'echo', '--seeds', `1-${CASES}`, '--out', out];
  const env = { ...process.env, KILL_TEST: mark };
  return spawn(process.execPath, [packageFile('dist/cli.js'), ...args], { cwd: folder, env, stdio: 'ignore' });
}

async function requireNoSurvivors(): Promise<void> {
  const survivors = (): string[] =>
    readdirSync('/proc').filter((pid) => readProc(Number(pid), 'environ').includes(mark));
  for (let waits = 0; waits < 100 && survivors().length > 0; waits++) await setTimeout(50);
  assert.deepEqual(survivors(), [], 'processes outlived the run');
}

let cutShort = 0;
for (let kill = 0; kill < kills; kill++) {
  const child = start();
  const ended = once(child, 'exit');
  await setTimeout(random.real() * LONGEST_LIFE_MS);
  child.kill(random.pick(['SIGKILL', 'SIGKILL', 'SIGINT'] as const));
  if ((await ended)[0] !== 0) cutShort++;
  await requireNoSurvivors();
}
assert.equal((await once(start(), 'exit'))[0], 0, 'the last resume failed');
await requireNoSurvivors();

const jobs = new Set<string>();
const answers = new AnswerReader(out);
await readResults(join(out, 'results.csv'), (result) => {
  assert.ok(!jobs.has(jobKey(result)), `recorded twice: ${jobKey(result)}`);
  jobs.add(jobKey(result));
  assert.deepEqual(
    [result.status, String(result.score), answers.read(result).answer],
    ['ok', result.case, result.case],
  );
});
assert.equal(jobs.size, 3 * CASES);
rmSync(folder, { recursive: true });
console.log(
  `${cutShort} of ${kills} kills cut the run short; all ${jobs.size} jobs are recorded once, with their answers.`,
);
