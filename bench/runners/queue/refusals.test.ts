import { chmodSync, existsSync } from 'node:fs';
import { Worker } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { knightStrategy, until, workspace } from '../../cli/cli.fixture.ts';
import { findSetup } from '../../project/setup.ts';
import { makeVariant, parsePrograms, resolveStrategy } from '../../project/strategies.ts';
import { Catalog } from './catalog.ts';
import { describeWithRedis, expectWhole, farm, says } from './farm.fixture.ts';
import { PREFIX, queueOf } from './keys.ts';
import { PROTOCOL, specOf } from './messages.ts';

const WITH_FILE = knightStrategy('', '{ table: file({}), width: integer(1, 9, { default: 1 }) }').replace(
  'integer,',
  'integer, file,',
);

/** The entry that a coordinator sends for `spec`, and a worker's cast for the run. */
async function sent(spec, exec, offer) {
  const setup = await findSetup('red-knight');
  const variantSpec = specOf(
    makeVariant(setup, await resolveStrategy(setup, spec, parsePrograms(exec)), { budgetMs: 1000 }),
  );
  const catalog = await Catalog.open(offer);
  onTestFinished(() => catalog.close());
  const choice = { ranges: {}, choices: {} };
  const runSpec = {
    protocol: PROTOCOL,
    problem: 'red-knight',
    code: setup.record.code,
    memoryMb: setup.record.memoryMb,
    choice,
    rngSeed: 0,
    entries: [],
  };
  return { variantSpec, catalog, runSpec, runCatalog: await catalog.runCatalog(runSpec) };
}

test("a worker refuses another problem's code, and settings that the generator lacks", async () => {
  const { catalog, runSpec } = await sent('direct', [], {});
  await expect(catalog.runCatalog({ ...runSpec, code: 'other' })).rejects.toThrow('its code for red-knight differs');
  const choice = { ranges: { n: [1, 1e9] }, choices: {} };
  await expect(catalog.runCatalog({ ...runSpec, choice })).rejects.toThrow('--n must be');
});

test('a name from the queue is never loaded as a path', async () => {
  const space = workspace();
  space.write('mine.ts', `import { writeFileSync } from 'node:fs'; writeFileSync('${space.path('loaded')}', '');`);
  const { variantSpec, runCatalog } = await sent('direct', [], {});
  for (const kind of ['registered', 'file', 'program']) {
    expect(() => runCatalog.variantOf({ ...variantSpec, kind, name: space.path('mine.ts') })).toThrow(
      'it does not have',
    );
  }
  expect(existsSync(space.path('loaded'))).toBe(false);
});

test("a file parameter travels as a hash and stands for the worker's own copy", async () => {
  const space = workspace({ 'mine.ts': WITH_FILE, 'theirs.bin': 'abc', 'ours.bin': 'abc', 'other.bin': 'x' });
  const offer = { strategies: [space.path('mine.ts')], data: [space.path('other.bin'), space.path('ours.bin')] };
  const { variantSpec, runCatalog } = await sent(
    `${space.path('mine.ts')}:table=${space.path('theirs.bin')}`,
    [],
    offer,
  );
  expect(JSON.stringify(variantSpec)).not.toContain(space.folder);
  expect(runCatalog.variantOf(variantSpec)).toMatchObject({
    params: { table: space.path('ours.bin') },
    version: variantSpec.version,
  });
  const byPath = { table: space.path('ours.bin') };
  expect(() => runCatalog.variantOf({ ...variantSpec, params: byPath })).toThrow('--data');
  expect(() => runCatalog.variantOf({ ...variantSpec, presets: [{ when: {}, params: byPath }] })).toThrow('--data');
  expect(() => runCatalog.variantOf({ ...variantSpec, params: { ...variantSpec.params, width: 10 } })).toThrow(
    'width must be',
  );
});

test("a program's parameters are numbers, unless the operator allows more", async () => {
  const exec = ['sol=echo secret-command'];
  const { variantSpec, runCatalog } = await sent('sol:NODE_LIMIT=3,HEAT=0.50,MODE=fast', exec, {
    exec,
    allow: ['MODE'],
  });
  expect(JSON.stringify(variantSpec)).not.toContain('secret-command');
  expect(runCatalog.variantOf(variantSpec).version).toBe(variantSpec.version);
  const names = ['PATH', 'LD_PRELOAD', 'NODE_OPTIONS', 'BASH_ENV', 'PYTHONSTARTUP', 'IFS', 'STRATBENCH_TREE'];
  for (const params of [...names.map((name) => ({ [name]: 1 })), { UNHEARD_OF: './file' }, { 'A=B': 1 }]) {
    expect(() => runCatalog.variantOf({ ...variantSpec, params })).toThrow(Object.keys(params)[0]);
    expect(() => runCatalog.variantOf({ ...variantSpec, presets: [{ when: {}, params }] })).toThrow(
      Object.keys(params)[0],
    );
  }
});

describeWithRedis('refusals on a queue', () => {
  test('a run that every worker refuses ends with their reasons; one that can play it finishes it', async () => {
    const { space, redis, worker, coordinator } = await farm({ 'mine.ts': knightStrategy() });
    const home = workspace({ 'mine.ts': knightStrategy('context.log("edited")') });
    await Promise.all([worker('bare'), worker('edited', 'mine.ts', { home })]);
    const { code, stderr } = await coordinator('run red-knight direct ./mine.ts --budget 20s --out out').ended;
    expect(code).toBe(1);
    const [, verdict] = stderr.split('no worker can play this run');
    expect(verdict).toContain('bare: it does not have mine.ts');
    expect(verdict).toContain('edited: its code for mine.ts differs');
    expect(await redis.keys('*')).toEqual([]);

    home.write('mine.ts', space.read('mine.ts'));
    expect((await space.run('resume out')).code).toBe(0);
    expectWhole(space.rows('out'), 20);
    expect(new Set(space.rows('out').map(({ host }) => host))).toEqual(new Set(['edited']));
  });

  test('a worker plays its frozen copy, also as the baseline of a later run, and refuses other helpers', async () => {
    const gate = workspace();
    const files = {
      'stratbench.config.ts': `import { commandProblem } from 'stratbench';
        const problem = commandProblem({
          name: 'echo', better: 'higher', budgetMs: 60000, generator: 'echo {seed}', judge: 'echo "Score = $(cat {answer})"',
        });
        export default { problems: [{ problem, programs: { sol: 'sh sol.sh' } }] };`,
      'sol.sh': `echo >> ${gate.path('started')}; while [ ! -e ${gate.path('go')} ]; do sleep 0.05; done
        echo $((X + $(cat help*)))`,
      helper: '10',
    };
    const { space, worker, coordinator } = await farm(files);
    const home = workspace(files);
    await worker('same', [], { home });
    const run = coordinator('run echo sol:X=7 --seeds 1-2 --out out');
    await until(() => existsSync(gate.path('started')));
    home.write('helper', '20');
    await worker('edited', [], { home: workspace({ ...files, helper: '30' }) });
    await says(run, 'Worker edited refuses this run');
    gate.write('go', '');
    expect(await run.ended).toMatchObject({ code: 0 });
    expect(space.rows('out').map(({ host, score }) => host + score)).toEqual(['same17', 'same17']);

    space.write('helper', '20');
    await coordinator('run echo sol:X=7 --against previous --seeds 3 --out next').ended;
    expect(space.rows('next').map(({ host, score }) => host + score)).toEqual(['same27', 'same17']);
  });

  test('a worker on which a program or a judge does not start leaves the run to others', async () => {
    const files = {
      'stratbench.config.ts': `import { commandProblem } from 'stratbench';
        const problem = commandProblem({
          name: 'echo', better: 'higher', budgetMs: 20000, generator: 'echo {seed}', judge: 'echo_score {answer} {case}',
        });
        export default { problems: [{ problem, programs: { sol: 'echo_solver' } }] };`,
    };
    const { space, worker, coordinator } = await farm(files);
    const tools = { echo_solver: 'cat', echo_score: 'echo "Score = $(cat "$1")"' };
    const programs = workspace();
    const equipped = (name, ...has) => {
      for (const tool of has) {
        programs.write(`${name}/${tool}`, `#!/bin/sh\n${tools[tool]}\n`);
        chmodSync(programs.path(name, tool), 0o755);
      }
      return worker(name, [], { env: { PATH: `${programs.path(name)}:${process.env.PATH}` } });
    };
    await Promise.all([equipped('no-solver', 'echo_score'), equipped('no-judge', 'echo_solver')]);
    const { code, stderr } = await coordinator('run echo --seeds 1-4 --out out').ended;
    expect(code, stderr).toBe(1);
    expect(stderr).toMatch(/no-solver: sol does not start there/);
    expect(stderr).toMatch(/no-judge: .*the judge is missing/);
    await equipped('whole', 'echo_solver', 'echo_score');
    expect((await space.run('resume out')).code).toBe(0);
    expect(
      space
        .rows('out')
        .map(({ host, score }) => host + score)
        .sort(),
    ).toEqual([1, 2, 3, 4].map((n) => `whole${n}`));
  });

  test('a malformed task is refused, and a malformed result is never recorded', async () => {
    const { space, redis, worker, coordinator } = await farm();
    const run = coordinator('run red-knight direct --seeds 1 --out out');
    await until(async () => (await redis.keys('*:wait')).length > 0);
    const [name] = await redis.hkeys('stratbench:runs');
    const result = { host: 'h', rows: [{ status: 'ok', score: '=1+1' }] };
    const liar = new Worker(name, async () => result, { connection: redis, prefix: PREFIX, skipStalledCheck: true });
    const ending = await run.ended.finally(() => liar.close(true));
    expect(ending).toMatchObject({ code: 1, stderr: expect.stringContaining('the result of case 1 is unreadable') });
    expect(space.rows('out')).toEqual([]);

    await queueOf(redis, name).add('task', { command: 'true' });
    await worker('a');
    await says(space.start('resume out'), 'Worker a refuses this run: a task is unreadable');
  });
});
