import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../strategies/package-file.ts';
import { echoProject } from '../batch/day.fixture.ts';
import { until, workspace } from '../cli/cli.fixture.ts';
import { seedSet } from '../core/case-set.ts';
import { MB } from '../core/text.ts';
import { AnswerReader } from '../store/answers.ts';
import { RunFolder } from '../store/run-folder.ts';
import { readTraces } from '../store/traces.ts';

test('a run outlives a hang-up, and ends with every row whatever is done to results.csv', async () => {
  const project = echoProject();
  const gates = workspace();
  project.edit(`while [ $((s % 5)) = 0 ] && [ ! -e ${gates.folder}/$s ]; do sleep 0.02; done; echo $s`);
  const { child, ended } = project.start('run echo --seeds 1-20 --threads 1 --out out');
  const file = project.path('out/results.csv');
  const mishaps = {
    5: () => child.kill('SIGHUP'),
    10: () => rmSync(file),
    15: () => {
      writeFileSync(`${file}.new`, 'my own remarks\n');
      renameSync(`${file}.new`, file);
    },
    20: () => truncateSync(file, 30),
  };
  for (const [seed, mishap] of Object.entries(mishaps)) {
    await until(() => project.rows('out').length >= (seed === '5' ? 1 : seed - 5));
    mishap();
    gates.write(seed, '');
  }
  expect((await ended).code).toBe(0);
  expect(project.rows('out').map(({ score }) => Number(score))).toEqual(Array.from({ length: 20 }, (_, at) => at + 1));
  const names = readdirSync(project.path('out'));
  expect(names.filter((name) => name.includes('as-saved')).map((name) => project.read(`out/${name}`))).toContain(
    'my own remarks\n',
  );
  expect(names.filter((name) => name.startsWith('.'))).toEqual([]);
});

test('a run that is killed just after results.csv was deleted resumes with the rows that it had', async () => {
  const project = echoProject();
  const gates = workspace();
  project.edit(`while [ $s = 3 ] && [ ! -e ${gates.folder}/open ]; do sleep 0.02; done; sleep 0.06; echo $$`);
  const { child, ended } = project.start('run echo --seeds 1-3 --threads 1 --out out');
  await until(() => project.rows('out').length === 2);
  const before = project.rows('out');
  rmSync(project.path('out/results.csv'));
  child.kill('SIGKILL');
  await ended;
  gates.write('open', '');
  await project.ok('resume out');
  expect(project.rows('out')).toEqual([...before, expect.objectContaining({ case: '3' })]);
});

test('the clock leaves out the time for which its process is stopped', async () => {
  const script = `
    import { awakeNow } from '${packageFile('bench/session/awake-clock.ts')}';
    const start = [awakeNow(), performance.now()];
    process.stdin.once('data', () => console.log(performance.now() - start[1] - (awakeNow() - start[0])));
    console.log('ready');`;
  const child = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script]);
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  child.kill('SIGSTOP');
  await setTimeout(1500);
  child.kill('SIGCONT');
  child.stdin.end('now');
  expect(Number(await once(child.stdout, 'data'))).toBeGreaterThan(1200);
});

test.each([
  [undefined, [false, true]],
  [true, [true, true]],
])(
  "a study with 150 MB of answers and keepAnswers %s keeps a valid and a failed job's: %j",
  async (keepAnswers, kept) => {
    const folder = workspace().path('study');
    const manifest = { kind: 'study', problem: { name: 'p' }, strategies: [], keepAnswers };
    const run = await RunFolder.create(folder, manifest, seedSet([[1, 2]], {}), []);
    writeFileSync(`${folder}/answers.jsonl.gz`, '');
    truncateSync(`${folder}/answers.jsonl.gz`, 150 * MB);
    const results = ['ok', 'crash'].map((status) => ({
      strategy: 'a',
      case: status,
      status,
      score: 1,
      repeat: 0,
      features: {},
      measures: {},
    }));
    for (const result of results) run.record({ result, transcript: { answer: 'mine', log: '' } });
    run.flush();
    run.close();
    const answers = new AnswerReader(folder);
    expect(results.map((result) => answers.has(result) && answers.read(result).answer === 'mine')).toEqual(kept);
  },
);

test("`log` gives a job's files, trace and case, and traces survive a torn write", async () => {
  const { edit, ok, run, read, path, rows } = echoProject();
  edit('mkdir deep; echo "left $s" > deep/state.txt; echo "[TRACE] 1 $s" >&2; echo $s');
  await ok('run echo --seeds 3-4 --work 5,6 --threads 1 --out runs/a');
  await ok('log runs/a main@work=5 4 --files got');
  expect([read('got/deep/state.txt'), existsSync(path('deep'))]).toEqual(['left 4\n', false]);
  expect((await ok('log runs/a main@work=6 3 --print trace')).stdout).toBe('ms,score\n1,3\n');
  expect((await run('log runs/a main 3')).stderr).toContain('add one of: --work 5, --work 6');

  truncateSync(path('runs/a/traces.jsonl.gz'), statSync(path('runs/a/traces.jsonl.gz')).size - 12);
  truncateSync(path('runs/a/results.csv'), read('runs/a/results.csv').length - 1);
  await ok('resume runs/a');
  const traces = new Map();
  await readTraces(path('runs/a'), (job, trace) => traces.set(`${job.case} ${job.work}`, trace[0][1]));
  expect([rows('runs/a').length, Object.fromEntries(traces)]).toEqual([4, { '3 5': 3, '3 6': 3, '4 5': 4, '4 6': 4 }]);
});

test('`log --print case` prints the case that was played, after the generator was edited', async () => {
  const config = `
    import { commandProblem, defineConfig } from 'stratbench';
    const problem = commandProblem({ name: 'p', better: 'higher', budgetMs: 60000, generator: 'sh gen.sh {seed}', judge: 'sh judge.sh {case} {answer}' });
    export default defineConfig({ problems: [{ problem }] });`;
  const space = workspace({ 'stratbench.config.ts': config, 'gen.sh': 'echo old $1', 'judge.sh': 'echo Score = 1' });
  await space.run('run p --exec a=cat --seeds 7 --out out');
  space.write('gen.sh', 'echo new $1');
  expect((await space.run('log out a 7 --print case')).stdout).toBe('old 7\n');
});
