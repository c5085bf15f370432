// What freezing costs: `npx tsx scripts/timing/freeze.ts`.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { median } from 'd3-array';
import { saveSnapshot } from '../../bench/project/code/snapshot.ts';
import { programFolders } from '../../bench/project/frozen/play.ts';
import { findSetup, type ProblemSetup } from '../../bench/project/setup.ts';
import { type ProgramSource, resolveStrategy } from '../../bench/project/strategies.ts';
import { report, scratch } from './measure.ts';

const CONFIG = `import { commandProblem } from 'stratbench';
const problem = commandProblem({ name: 'echo', better: 'higher', generator: 'sh gen.sh {seed}', judge: 'sh judge.sh {answer}' });
export default { problems: [{ problem, programs: { main: 'sh main.sh' } }] };`;

/** Fills the scratch folder with a project of so many files, 50 a folder, half of them code. */
async function makeProject(count: number): Promise<void> {
  for (const name of readdirSync(scratch)) rmSync(join(scratch, name), { recursive: true });
  const files: Record<string, string> = {
    'stratbench.config.ts': CONFIG,
    'gen.sh': 'echo $1',
    'judge.sh': 'echo "Score = $(cat $1)"',
    'main.sh': 'echo 1',
  };
  for (let index = Object.keys(files).length; index < count; index++) {
    files[`part${Math.floor(index / 50)}/file${index}.${index % 2 ? 'py' : 'txt'}`] = `${index}\n`.repeat(200);
  }
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), content);
  }
  // A file that was written just now is read again each time.
  await setTimeout(100);
}

/** The medians of the time and the processor time of `work`, in milliseconds. */
async function timed(repeats: number, work: () => unknown): Promise<string> {
  const times: [number, number][] = [];
  while (times.length < repeats) {
    const [start, before] = [performance.now(), process.cpuUsage()];
    await work();
    const { user, system } = process.cpuUsage(before);
    times.push([performance.now() - start, (user + system) / 1000]);
  }
  const [ms, cpuMs] = [0, 1].map((column) => median(times, (row) => row[column])?.toPrecision(3));
  return `${ms} ms (${cpuMs} ms of CPU)`;
}

let runs = 0;

/** All that `run` does to freeze the tools and the program, and to store them in a run. */
async function freeze(): Promise<{ setup: ProblemSetup; source: ProgramSource }> {
  const setup = await findSetup('echo', join(scratch, 'stratbench.config.ts'));
  const { snapshots, source } = await resolveStrategy(setup, 'main');
  const codeFolder = join(scratch, 'runs', `${++runs}`);
  for (const snapshot of [...setup.snapshots, ...snapshots]) saveSnapshot(codeFolder, snapshot);
  return { setup, source: source as ProgramSource };
}

for (const count of [50, 5000]) {
  await makeProject(count);
  report(`Freezing a new project of ${count} files`, await timed(1, freeze));
  report('Freezing it unchanged', await timed(9, freeze), count === 5000 ? '100 ms' : '');
  const { setup, source } = await freeze();
  const folders = programFolders(source, setup.codeFolder);
  report('Its first private folder', await timed(1, () => folders.take().release()));
  const job = (): void => {
    const folder = folders.take();
    folder.filesLeft(1000);
    folder.release();
  };
  report('A private folder for a job', await timed(count === 50 ? 2001 : 21, job), count === 50 ? '0.3 ms' : '');
}
