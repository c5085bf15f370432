import { chmodSync, existsSync, renameSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Random } from '../../../problems/random.ts';
import { until, workspace } from '../../cli/cli.fixture.ts';
import { iraceProblem, splitWords, switchesOf } from '../../project/irace-problem.ts';
import { Space } from '../space.ts';
import { scenarioOptions } from './scenario.ts';

const PARAMETERS = `# name  switch  type  values  condition
mode    "--"        c      (fast, "slow")
step.size "--step " r,log  (0.001, 1)     | mode == "fast"  # a remark with ( and "
depth   "--depth="  i      (1, 9)         | mode %in% c("slow") || level > 1
level   "--level "  o      (1, 2, 3)
extra   ""          c      (" ", "--a 1 --b")
style   "--style "  c      (plain)
[forbidden]
mode == "slow" & level == 3
[global]
digits = 3
`;
const CONFIGURATIONS = `mode step.size depth level extra
fast 0.5 NA 1 " "
slow NA 4 2 "--a 1 --b"
`;
const SCENARIO = 'trainInstancesDir = "./instances"\nconfigurationsFile = "first.txt"\nmaxExperiments = 120\n';

/** A scenario in the folder `s`, whose runner notes its calls and then runs `body`. */
function scenario(files = {}, body = 'echo 1') {
  const space = workspace();
  const all = {
    'scenario.txt': SCENARIO,
    'parameters.txt': PARAMETERS,
    'first.txt': CONFIGURATIONS,
    'instances/a b.txt': '10',
    'instances/deep/c.txt': '20',
    'target-runner': `#!/bin/sh\n(IFS='|'; echo "$(basename "$PWD")|$*") >>${space.path('calls')}\n${body}\n`,
    ...files,
  };
  for (const [name, text] of Object.entries(all)) space.write(`s/${name}`, text);
  chmodSync(space.path('s/target-runner'), 0o755);
  const notes = [];
  return {
    ...space,
    notes,
    options: (given) =>
      scenarioOptions(space.path('s/scenario.txt'), { reporter: { message: (note) => notes.push(note) }, ...given }),
    calls: () =>
      existsSync(space.path('calls'))
        ? space
            .read('calls')
            .trim()
            .split('\n')
            .map((call) => call.split('|'))
        : [],
  };
}

describe("reading irace's files", () => {
  it('takes the space, the defaults, the starts and the budget', async () => {
    const { design, jobs, threads } = await scenario().options();
    expect(design.space).toEqual([
      { name: 'mode', kind: 'choice', values: ['fast', 'slow'] },
      { name: 'step.size', kind: 'real', min: 0.001, max: 1, log: true, digits: 3, when: 'mode == "fast"' },
      { name: 'depth', kind: 'integer', min: 1, max: 9, when: 'mode %in% c("slow") || level > 1' },
      { name: 'level', kind: 'choice', values: [1, 2, 3], ordered: true },
      { name: 'extra', kind: 'choice', values: [' ', '--a 1 --b'] },
    ]);
    const space = new Space(design);
    expect(design.fixed).toEqual({ style: 'plain' });
    expect(space.active(design.defaults)).toEqual({ mode: 'fast', 'step.size': 0.5, level: 1, extra: ' ' });
    expect(design.starts.map((start) => space.active(start))).toEqual([
      { mode: 'slow', depth: 4, level: 2, extra: '--a 1 --b' },
    ]);
    expect(space.forbids({ mode: 'slow', level: 3 })).toBeDefined();
    expect([jobs, threads, design.cases.length]).toEqual([120, 1, 200]);
  });

  it('reads files as editors save them', async () => {
    const random = new Random('saved', 1);
    const { design } = await scenario().options();
    for (const end of ['\r\n', '\r', '\n\n', ' \t\n']) {
      const saved = (text) =>
        `\uFEFF${text
          .replaceAll('\n', end)
          .replace(/ {2,}/g, () => ['\t', ' '][random.below(2)])
          .trimEnd()}`;
      const files = { 'scenario.txt': SCENARIO, 'parameters.txt': PARAMETERS, 'first.txt': CONFIGURATIONS };
      const again = scenario(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, saved(text)])));
      expect((await again.options()).design).toEqual(design);
    }
  });

  it("follows R's assignments, and lets flags win", async () => {
    const text = `include.scenario("base.txt"); .n <- 4
      maxExperiments <- .n *
        50L
      instances = c("one --x 1",
                    'two') # not "three"
      testInstances = 1:2; seed = 7; parallel = "3"; mpi = 0; testType = "t-test"`;
    const { options, notes } = scenario({ 'scenario.txt': text, 'base.txt': 'deterministic = TRUE' });
    const { design, ...rest } = await options();
    expect(rest).toMatchObject({ jobs: 200, rngSeed: 7, threads: 3 });
    expect([...design.cases, ...design.testCases].map((one) => JSON.parse(one.text))).toMatchObject([
      { id: '1', words: ['one', '--x', '1'] },
      { id: '2', words: ['two'] },
      { id: '1t', words: ['1'] },
      { id: '2t', words: ['2'] },
    ]);
    expect(notes.join()).toContain('passed over: testType');
    expect(await options({ for: '9s', rngSeed: 0, threads: 1 })).toMatchObject({
      jobs: undefined,
      rngSeed: 0,
      threads: 1,
    });
    await expect(options({ param: ['x=1'] })).rejects.toThrow("--param can't go with --scenario");
  });

  it('keeps a range within the parameters that it depends on', async () => {
    const parameters =
      'on "" c (0, 1)\nlow "" i (2, 10) | on == 1\nhigh "" i ("low / 2", min(low * 3, 25))\n[forbidden]\non == 0';
    const { design } = await scenario({
      'scenario.txt': SCENARIO.replace('first.txt', ''),
      'parameters.txt': parameters,
    }).options();
    const space = new Space(design);
    expect(design.space[2]).toMatchObject({ min: 1, max: 25 });
    expect([1, 2, 15, 16].map((high) => !space.forbids({ on: 1, low: 5, high }))).toEqual([false, true, true, false]);
    expect(space.active({ on: 0, low: 5, high: 5 })).toEqual({ on: 0 });
    expect(space.forbids(design.defaults)).toBeUndefined();
  });

  it.each([
    ['scenario.txt', 'targetEvaluator = "./evaluate"', /scenario.txt:1: targetEvaluator is not supported/],
    ['scenario.txt', 'targetRunner <- function(experiment, scenario)\n{ 1 }', /targetRunner is an R function/],
    ['scenario.txt', 'maxExperiments = system("touch ran")', /the function system is not supported/],
    ['scenario.txt', '\nlibrary(irace)', /scenario.txt:2: R code is never run.*library/],
    ['scenario.txt', 'parametersFile = "p.txt"', /unknown option "parametersFile"/],
    ['scenario.txt', 'include.scenario("scenario.txt")', /includes itself/],
    ['scenario.txt', `${SCENARIO}maxTime = 5`, /either maxExperiments or maxTime, got both/],
    ['scenario.txt', `${SCENARIO}capping = 1`, /capping needs a boundMax/],
    ['scenario.txt', `${SCENARIO}targetRunner = "./first.txt"`, /first.txt is not executable/],
    ['scenario.txt', `${SCENARIO}targetCmdline = "{instance} {targetRunnerArgs}"`, /must hold \{seed\}/],
    ['parameters.txt', 'x "" r (0, 1) | eval(y)', /parameters.txt:1: .*the function eval is not supported/],
    ['parameters.txt', 'x "" r (0, 1) | y == 1', /parameters.txt:1: unknown parameter "y"/],
    ['parameters.txt', 'x "" r (0, 1) y == 1', /parameters.txt:1: expected name/],
    ['parameters.txt', 'x "" i (0.5, 3)', /two whole numbers/],
    ['parameters.txt', 'x "" r,log (0, 3)', /must lie above 0/],
    ['parameters.txt', 'x "" r (0, y)\ny "" r (x, 1)', /depend on each other/],
    ['first.txt', 'mode level extra\nfast 1 " "', /first.txt:2: step.size is active here/],
    ['first.txt', 'mode depth level extra\nslow 12 1 " "', /depth must be a whole number from 1 to 9, got 12/],
    ['first.txt', 'mode depth level extra\nslow 2 3 " "', /the first configuration is the default/],
  ])('refuses in %s: %s', async (name, text, message) => {
    await expect(scenario({ [name]: text }).options()).rejects.toThrow(message);
  });
});

describe("the target runner's protocol", () => {
  it('splits words as a shell would, and expands nothing', () => {
    expect(splitWords(`a  "b c"d 'e"' f\\ g $(h);`)).toEqual(['a', 'b cd', 'e"', 'f g', '$(h);']);
    expect(switchesOf({ b: '-b ', a: '--a=', c: '-c' }, { a: 1e-7, b: 'x y' })).toEqual([
      '-b',
      'x',
      'y',
      '--a=0.0000001',
    ]);
  });

  it('reads a cost and a time, and applies boundPar', () => {
    const { judge } = iraceProblem({ boundMax: 5, boundPar: 10, needsTime: true, minMeasurableTime: 0.01 });
    expect(judge({}, ' -1e2\n0.001\n')).toEqual({ valid: true, score: -100, measures: { time: 0.01 } });
    expect(judge({}, '5 5').score).toBe(50);
    for (const output of ['', '3', 'Inf 1', 'NaN 1', '1 2 3', 'solver: not found\n0 1'])
      expect(judge({}, output).valid).toBe(false);
  });

  it('tunes through a kill, an edit and a move of the study', async () => {
    const body = 'case "$*" in *--slow*) echo $(($(cat "$4") - 108));; *) echo $(($(cat "$4") - 100));; esac';
    const space = scenario({ 'scenario.txt': `${SCENARIO}execDir = "./arena"` }, body);
    const first = space.start('tune --scenario s/scenario.txt --out study');
    await until(() => space.calls().length > 5);
    first.child.kill('SIGKILL');
    await first.ended;
    space.write('s/target-runner', '#!/bin/sh\nexit 1');
    rmSync(space.path('s/instances/deep'), { recursive: true });
    renameSync(space.path('study'), space.path('moved'));
    expect(await space.run('resume moved')).toMatchObject({ code: 0 });

    const best = JSON.parse(space.read('moved/best.json'));
    expect(best).toMatchObject({ params: { mode: 'slow', style: 'plain' }, validation: [{ outcome: 'better' }] });
    expect(best.params).not.toHaveProperty(['step.size']);
    expect(space.rows('moved').filter(({ status }) => status !== 'ok')).toEqual([]);
    expect(space.read('moved/results.csv')).not.toContain('extra= "');
    for (const [folder, configuration, id, seed, instance, ...switches] of space.calls()) {
      expect(`${folder} ${configuration} ${seed}`).toMatch(/^arena [1-9]\d* \d+$/);
      if (id === '1') expect(instance).toBe(space.path('s/instances/a b.txt'));
      expect(switches.join('|')).toMatch(
        /^(--fast\|--step\|(1|0\.\d{1,3})\|(--level\|1|--depth=\d\|--level\|[23])|--slow\|--depth=\d\|--level\|[12])(\|--a\|1\|--b)?\|--style\|plain$/,
      );
    }
  });

  it('passes a bound, caps it, and counts the time that the runner reports', async () => {
    const space = scenario(
      {
        'scenario.txt': `trainInstancesDir = "instances"; configurationsFile = "first.txt"; maxTime = 600; boundMax = 30
          targetRunnerLauncher = "sh"; targetCmdline = "{bound} --seed={seed} '{instance}' {targetRunnerArgs}"`,
      },
      't=2; case "$*" in *--slow*) t=20;; esac; [ $t -gt $1 ] && t=$1; echo $t $t',
    );
    expect(await space.run('tune --scenario s/scenario.txt --out study')).toMatchObject({ code: 0 });
    const bounds = space.calls().map(([, bound]) => Number(bound));
    expect([Math.max(...bounds), Math.min(...bounds) < 20]).toEqual([30, true]);
    expect(space.rows('study').reduce((sum, { score }) => sum + Number(score), 0)).toBeLessThanOrEqual(630);
  });

  it("stops on a broken runner with the runner's own words", async () => {
    const { code, stderr } = await scenario({}, 'echo "no licence"; exit 1').run('tune --scenario s/scenario.txt');
    expect(code).toBe(1);
    expect(stderr).toContain('exit status 1: no licence');
  });
});
