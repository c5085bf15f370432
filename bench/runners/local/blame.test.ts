import { spawn, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { workspace } from '../../cli/cli.fixture.ts';
import { cpuQuota } from '../../process/cores.ts';
import { batch } from '../../project/examples.fixture.ts';
import { outcomes, programs, project } from '../../project/tools/tools.fixture.ts';
import { burn, NUMBER_PROBLEM } from './programs.fixture.ts';

const isLinux = process.platform === 'linux';
const canMount = spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', '/mnt']).status === 0;

test.runIf(isLinux)('a job that is starved of its core is not failed, but marked and never reused', async () => {
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  const starved = `taskset -c ${core} sh`;
  const space = project(NUMBER_PROBLEM, `programs: { one: '${starved} one.sh', many: '${starved} many.sh' }`, {
    'one.sh': `${burn(100)}; echo 1`,
    'many.sh': `for i in $(seq 40); do (${burn(1)}); done; echo 1`,
  });
  // Linux may share a core out by sessions, so each spinning process has its own. The job is left a sixth.
  const spin = () => spawn('taskset', ['-c', core, 'sh', '-c', 'while :; do :; done'], { detached: true });
  const load = Array.from({ length: 5 }, spin);
  const endLoad = () => {
    for (const spinner of load) spinner.kill();
  };
  onTestFinished(endLoad);
  const first = await batch(space, 'p --seeds 1 --budget 200ms --threads 1');
  endLoad();
  expect(first.rows.map(({ status, starved }) => `${status} ${starved}`)).toEqual(['ok 1', 'ok 1']);
  expect(first.stderr).toContain('The machine is busy');

  const second = await batch(space, 'p other --against one --seeds 1 --budget 200ms --exec', 'other=echo 2');
  expect(second.of('one')[0].ms).not.toBe(first.of('one')[0].ms);
});

test.runIf(isLinux)('a job has its CPU time and peak memory, with shared pages counted once', async () => {
  const fill = 'x=$(printf %020000000d 0)';
  const children = (work) => `for i in $(seq 12); do (${work}; sleep 0.3; :) & done; wait; echo 1`;
  const says = {
    shared: `${fill}; ${children(':')}`,
    own: children(`${fill}; sleep 600`),
    computes: `${burn(60)}; sleep 0.5; echo 1`,
  };
  const played = await batch(project(`${NUMBER_PROBLEM}, memoryMb: 160`), 'p --seeds 1', ...programs(says));
  expect(outcomes(played)).toEqual({ shared: 'ok 1', own: 'memory -1', computes: 'ok 1' });
  expect(Number(played.of('shared')[0].peak_mb)).toBeGreaterThan(19);
  expect(played.of('computes')[0].cpu_ms).toSatisfy((ms) => ms >= 50 && ms < 300);
});

describe.runIf(canMount)('trouble with TMPDIR stops the run, and nothing of it is kept', () => {
  test.each([
    ['a case that does not fit', 'size=4m', 'yes {seed} | head -c 6000000 >big; cat big', 'wc -c', /is full/],
    [
      'a job that fills it',
      'size=9m',
      'yes {seed} | head -c 6000000',
      'cat >a || { rm a; exit 1; }; wc -c <a',
      /is full/,
    ],
    [
      'a ban on programs',
      'noexec',
      'yes {seed} | head -c 6000000',
      'cp $(command -v wc) .; ./wc -c',
      /no program may run/,
    ],
  ])('%s', async (_, options, generator, command, message) => {
    const settings = NUMBER_PROBLEM.replace('echo {seed}', generator);
    const space = project(settings, `programs: { main: '${command}' }`);
    const mounted = `mount -t tmpfs -o ${options} none "$TMPDIR" && exec "$@"`;
    const inSmallDisk = { prefix: ['unshare', '-rm', 'sh', '-c', mounted, 'sh'], env: { TMPDIR: workspace().folder } };
    const { code, stderr } = await space.run('run p --seeds 1 --out out', inSmallDisk);
    expect([code, space.rows('out'), stderr]).toEqual([1, [], expect.stringMatching(message)]);
    await space.run('resume out');
    expect(outcomes({ rows: space.rows('out') })).toEqual({ main: 'ok 6000000' });
  });
});

test.each([
  ['0::/a/b', { 'a/cpu.max': '150000 100000\n', 'a/b/cpu.max': 'max 100000\n' }, 1.5],
  ['3:cpu,cpuacct:/gone', { 'cpu,cpuacct/cpu.cfs_quota_us': '100000', 'cpu,cpuacct/cpu.cfs_period_us': '100000' }, 1],
  ['3:cpu:/', { 'cpu/cpu.cfs_quota_us': '-1', 'cpu/cpu.cfs_period_us': '100000' }, Number.POSITIVE_INFINITY],
])("a container's quota is read for the group %s", (group, files, cores) => {
  const space = workspace({ 'proc/self/cgroup': `${group}\n` });
  for (const [name, text] of Object.entries(files)) space.write(`sys/fs/cgroup/${name}`, text);
  expect(cpuQuota(space.folder)).toBe(cores);
});
