import { readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { echoProject } from './day.fixture.ts';

const historyOf = async ({ ok }) => JSON.parse((await ok('history echo --format json')).stdout);

test('a smoke run moves no rank, and a version that it flatters has to play before it counts as best', async () => {
  const project = echoProject();
  const { edit, ok } = project;
  edit('echo $((s == 1 ? 100 : 200))');
  await ok('run echo --seeds 1-10 --note first --out runs/a');
  edit('echo 102');
  const second = await ok('run echo --seeds 1-10 --out runs/b');
  expect(second.text).toContain(
    'v2 (main) scores 55.90% of the best ever, with 1 new record (case 1). It ranks 2 of 2',
  );
  edit('echo $((s == 1 ? 900 : 50))');
  await ok('run echo --seeds 1 --out runs/c');
  const history = await historyOf(project);
  expect(history.map(({ name, cases, mean_score, rank, note }) => [name, cases, mean_score, rank, note])).toEqual([
    ['v1', 10, 190, 1, 'first'],
    ['v2', 10, 102, 2, undefined],
    ['v3', 1, 900, undefined, undefined],
  ]);
  expect(history[0].relative).toBeCloseTo((9 + 1 / 9) / 10, 9);

  edit('echo 150');
  const { stdout, stderr, text } = await ok('run echo --seeds 1-10 --against best --out runs/d');
  expect(stderr).toContain('play-off for best, of v1, v3: 20 jobs');
  expect(stderr).toContain('Changed since v1: main.sh.');
  expect(project.baselineScores('runs/d')).toEqual([100, 200]);
  expect(text).toContain('is worse than main@v1');
  expect(stdout.split('\n').length).toBeLessThanOrEqual(13);

  // Neither the cache nor a deleted run changes a name.
  const before = await historyOf(project);
  rmSync(project.path('.stratbench'), { recursive: true });
  rmSync(project.path('runs/b'), { recursive: true });
  expect((await historyOf(project)).map(({ name, version }) => [name, version])).toEqual(
    before.filter(({ name }) => name !== 'v2').map(({ name, version }) => [name, version]),
  );
});

test.each([
  ['played other seeds', '--seeds 1-10', '--seeds 11-20', '--seeds 1-2'],
  ['played under another budget', '--seeds 1-10 --budget 50s', '--seeds 1-10 --budget 40s', '--seeds 1-10'],
  ['is behind only on the few seeds that its rival played', '--seeds 1-10', '--seeds 1-30', '--seeds 1-30'],
])('`best` finds a version that %s', async (kind, first, second, last) => {
  const { edit, ok, baselineScores } = echoProject();
  edit(kind.startsWith('is behind') ? 'echo $((s <= 10 ? 210 : 100))' : 'echo 100');
  await ok(`run echo ${first}`);
  edit('echo 200');
  await ok(`run echo ${second}`);
  edit('echo 150');
  await ok(`run echo ${last} --against best --out out`);
  expect(baselineScores('out')).toEqual([200]);
});

test('versions on other seeds are ranked by the seeds that they share, also where lower is better', async () => {
  const project = echoProject({ better: 'lower', entry: "scoring: 'raw'" });
  project.edit('echo $((100 * s))');
  await project.ok('run echo --seeds 1-20');
  project.edit('echo $((100 * s - 10))');
  await project.ok('run echo --seeds 11-30');
  const history = await historyOf(project);
  expect(history.map(({ mean_score, rank }) => [mean_score, rank])).toEqual([
    [1050, 2],
    [2040, 1],
  ]);
});

test('`previous` is the previous code, whatever was swept, and plays new seeds until the gap is settled', async () => {
  const { edit, ok, baselineScores, rows } = echoProject();
  edit('echo $((100 / (X ? X : 1)))');
  await ok('run echo --seeds 1-2');
  await ok('run echo --seeds 1-2 --sweep X=5,10');
  edit('echo $((50 / (X ? X : 1)))');
  await ok('run echo --seeds 1-2 --sweep X=5,10');
  const { text } = await ok('run echo --seeds 1-2 --against previous --stop-when-clear --out runs/a');
  expect([baselineScores('runs/a'), text]).toEqual([[100], expect.stringContaining('main is worse than main@v1')]);
  expect(rows('runs/a').length).toBeGreaterThan(10);
  expect(rows('runs/a').length).toBeLessThan(1000);

  edit('echo $((70 / (X ? X : 1)))');
  await ok('run echo --seeds 1-2 --sweep X=5,10');
  edit('echo 60');
  await ok('run echo --seeds 1-2 --against previous --out runs/b');
  expect(baselineScores('runs/b')).toEqual([70]);
});

test('a version is restored, compared, played by its name, and repeats its failure after an edit', async () => {
  const { edit, ok, run, read, write, rows } = echoProject();
  write('lib/score.sh', 'echo $((s == 2 ? 0 : X ? X : 7))\n');
  edit('. lib/score.sh');
  await ok('run echo --seeds 1-2 --out runs/a');
  write('lib/score.sh', 'echo 9\n');
  await ok('run echo --seeds 1-2');
  expect((await ok('diff echo')).stdout).toMatch(
    /^--- v1\/lib\/score.sh\n\+\+\+ v2\/lib\/score.sh\n@@.*\n-echo \$.*\n\+echo 9\n$/,
  );

  const [, command] = /repeat: stratbench (.*)/.exec((await ok('log runs/a')).stdout);
  expect((await ok(command)).stderr).toMatch(/on case 2: invalid: no score\n {2}repeat: stratbench run echo main@/);
  await ok('run echo v1 v1:X=3 v2 --seeds 1 --out runs/b');
  expect(
    rows('runs/b')
      .map(({ score }) => score)
      .sort(),
  ).toEqual(['3', '7', '9']);
  expect((await ok('log runs/b v2 1 --print answer')).stdout).toBe('9\n');
  expect(await run('run echo v9')).toMatchObject({ code: 2, stderr: expect.stringContaining('no version v9') });

  expect((await run('restore echo v1 --out .')).stderr).toContain('would overwrite lib/score.sh');
  expect(read('lib/score.sh')).toBe('echo 9\n');
  await ok('restore echo v1 --out old');
  expect([read('old/lib/score.sh'), read('old/main.sh')]).toEqual([
    'echo $((s == 2 ? 0 : X ? X : 7))\n',
    read('main.sh'),
  ]);
  write('stratbench.config.ts', '// mine');
  await ok('restore echo v1 --out . --force');
  expect([read('lib/score.sh'), read('stratbench.config.ts')]).toEqual([read('old/lib/score.sh'), '// mine']);
});

test('the losses name who holds each record, filter, sort, weigh a choice by feature, and play again', async () => {
  const { edit, ok, rows, path } = echoProject();
  edit('echo $((s <= 10 ? 200 : 100))');
  await ok('run echo --seeds 1-20');
  edit('echo $((s <= 10 ? 100 + s : 200))');
  await ok('run echo --seeds 1,3-20');
  await ok('run echo --seeds 2,21');
  const listed = async (flags) => JSON.parse((await ok(`losses echo --format json ${flags}`)).stdout);
  expect(await listed('--top 2')).toMatchObject([
    { case: '1', score: 101, best: 200, loss: 49.5, held_by: 'v1' },
    { case: '2', loss: 49 },
  ]);
  expect((await listed('--where loss>46 --where odd=1 --sort n')).map((row) => row.case)).toEqual(['7', '5', '3', '1']);
  expect((await ok('losses echo')).text).toContain(
    'by n:2 would gain 23.6% of the best over v2 alone: v1 for n=1..10 (10 cases); v2 for n=11..20 (10 cases)',
  );
  edit('echo 300');
  await ok('losses echo v1 --where loss>0 --top 3 --play --out runs/again');
  expect(
    rows('runs/again')
      .map((row) => `${row.case} ${row.score}`)
      .sort(),
  ).toEqual(['11 300', '12 300', '13 300']);
  expect(readdirSync(path('runs'))).toHaveLength(4);
});
