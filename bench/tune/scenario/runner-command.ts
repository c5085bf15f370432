// The shell command that calls a scenario's target runner. `commandOfJob` fills in irace's placeholders.
import { delimiter, join, relative } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { shellWord } from '../../process/shell.ts';
import { isExecutable } from '../../project/frozen/file-kinds.ts';
import { statsOf } from '../../project/frozen/listing.ts';
import { isInside } from './instances.ts';
import type { ScenarioFile } from './scenario-file.ts';

const DEFAULT_CMDLINE = '{configurationID} {instanceID} {seed} {instance} {bound} {targetRunnerArgs}';

/** A path as one word that leads into the frozen copy, where that holds it. */
function wordOf({ folder }: ScenarioFile, path: string): string {
  const word = isInside(folder, path) ? `{folder}/${relative(folder, path)}` : path;
  return /^[\w./{}-]+$/.test(word) ? word : shellWord(word);
}

/** A file beside the scenario, or else a program on the PATH. */
function programOf(scenario: ScenarioFile, option: 'targetRunner' | 'targetRunnerLauncher', mustRun: boolean): string {
  const [name, path = join(scenario.folder, 'target-runner')] = [scenario.text(option), scenario.path(option)];
  const stats = statsOf(path);
  if (stats?.isFile()) {
    if (mustRun && !isExecutable(stats)) throw new InputError(`the ${option} ${path} is not executable: chmod +x it`);
    return wordOf(scenario, path);
  }
  const folders = name && /^[\w.+-]+$/.test(name) ? (process.env.PATH ?? '').split(delimiter) : [];
  if (folders.some((folder) => statsOf(join(folder, name as string))?.isFile())) return name as string;
  throw new InputError(`the ${option} must be a program, and there is no file ${path}`);
}

function enteringExecDir(scenario: ScenarioFile): string {
  const { folder } = scenario;
  const execDir = scenario.path('execDir') ?? folder;
  if (execDir === folder) return '';
  const word = wordOf(scenario, execDir);
  if (isInside(folder, execDir)) return `[ -d ${word} ] || mkdir -p ${word}; cd ${word} && `;
  if (!statsOf(execDir)?.isDirectory()) throw new InputError(`execDir must be a folder, and there is no ${execDir}`);
  return `cd ${word} && `;
}

export function runnerCommand(scenario: ScenarioFile, isCapped: boolean): string {
  const cmdline = scenario.text('targetCmdline') ?? DEFAULT_CMDLINE;
  const needed = ['{seed}', '{instance}', '{targetRunnerArgs}', ...(isCapped ? ['{bound}'] : [])];
  const missing = needed.find((placeholder) => !cmdline.includes(placeholder));
  if (missing !== undefined) throw new InputError(`targetCmdline must hold ${missing}, got ${cmdline}`);
  const hasLauncher = scenario.text('targetRunnerLauncher') !== undefined;
  const runner = programOf(scenario, 'targetRunner', !hasLauncher);
  const program = hasLauncher ? programOf(scenario, 'targetRunnerLauncher', true) : runner;
  const words = hasLauncher && !cmdline.includes('{targetRunner}') ? `{targetRunner} ${cmdline}` : cmdline;
  const filled = words.replaceAll('{targetRunner}', () => runner).replaceAll('{targetRunnerArgs}', '{params}');
  return `${enteringExecDir(scenario)}${program} ${filled}`;
}
