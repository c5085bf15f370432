// A scenario's instances as cases.
import { homedir } from 'node:os';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import { InputError } from '../../../problems/input-error.ts';
import type { Case } from '../../core/case.ts';
import { isCaseName } from '../../core/case-files.ts';
import { checkedName } from '../../core/case-set.ts';
import { statsOf } from '../../project/frozen/listing.ts';
import { type IraceCase, instanceStamp, splitWords } from '../../project/irace-problem.ts';
import type { StudyDesign } from '../settings.ts';
import { readLines } from './lines.ts';
import type { ScenarioFile } from './scenario-file.ts';

/** Fewer instances than this are each played with several seeds, which gives twice as many cases or more. */
const ENOUGH_INSTANCES = 100;

const OPTIONS = {
  training: { list: 'instances', folder: 'trainInstancesDir', file: 'trainInstancesFile', mark: '' },
  test: { list: 'testInstances', folder: 'testInstancesDir', file: 'testInstancesFile', mark: 't' },
} as const;

type Instance = Omit<IraceCase, 'copy'> & { name: string };

export function isInside(folder: string, path: string): boolean {
  return !/^\.\.(\/|$)/.test(relative(folder, path));
}

function filesIn(folder: string): string[] {
  return globSync('**', { cwd: folder })
    .filter((path) => path.split('/').every(isCaseName))
    .sort();
}

/** irace leaves a line to the shell, so it may begin with `~` or a variable. */
function expanded(word: string): string {
  return word.replace(/^~(?=\/)/, homedir()).replace(/\$\{?(\w+)\}?/g, (whole, name) => process.env[name] ?? whole);
}

function instancesOf(scenario: ScenarioFile, part: keyof typeof OPTIONS): Instance[] {
  const options = OPTIONS[part];
  const [listed, file] = [scenario.list(options.list), scenario.path(options.file)];
  const folder = listed.length > 0 ? undefined : scenario.path(options.folder);
  if (listed.length === 0 && (folder ?? file) === undefined) return [];
  if (folder && !statsOf(folder)?.isDirectory())
    throw new InputError(`${options.folder} must be a folder, and there is no folder ${folder}`);
  const lines = listed.length > 0 ? listed : file ? readLines(file).map(({ text }) => text) : filesIn(folder as string);
  if (lines.length === 0) throw new InputError(`${file ?? folder} holds no instances`);

  const start = folder ?? scenario.path('execDir') ?? scenario.folder;
  const movesAlong = !isAbsolute(scenario.text(options.folder) ?? '');
  return lines.map((name, index) => {
    const id = `${index + 1}${options.mark}`;
    const pathOf = (word: string): string => (folder ? join(folder, word) : resolve(start, word));
    const [first, ...words] = statsOf(pathOf(name)) ? [name] : splitWords(name).map(expanded);
    const path = pathOf(first);
    const stamp = instanceStamp(path);
    // Without a folder, a line reaches the runner as it stands, unless it names a file that the frozen copy lacks.
    if (folder === undefined && (stamp === undefined || (isInside(scenario.folder, path) && !isAbsolute(first))))
      return { name, id, words: [first, ...words] };
    const isRelative = isInside(scenario.folder, path) || (folder ? movesAlong : !isAbsolute(first));
    return { name, id, path: isRelative ? relative(scenario.folder, path) : path, stamp, words };
  });
}

function keyOf({ path, words }: Instance): string {
  return JSON.stringify([path, words]);
}

function casesOf(instances: Instance[], copies: number): Case[] {
  const counts = new Map<string, number>();
  return Array.from({ length: copies }, () => instances)
    .flat()
    .map(({ name, ...instance }) => {
      const copy = (counts.get(name) ?? 0) + 1;
      counts.set(name, copy);
      const label = checkedName('an instance', name.replace(/\s+/g, ' ').trim());
      return { name: copy > 1 ? `${label}#${copy}` : label, text: JSON.stringify({ ...instance, copy }) };
    });
}

export function casesOfScenario(scenario: ScenarioFile): Pick<StudyDesign, 'cases' | 'testCases'> {
  const [training, test] = [instancesOf(scenario, 'training'), instancesOf(scenario, 'test')];
  if (training.length === 0)
    throw new InputError(`${scenario.file} names no instances: set trainInstancesDir or trainInstancesFile`);
  if (scenario.number('deterministic')) {
    // A second play of an instance would only repeat the first, and pass for further evidence.
    const seen = new Set<string>();
    const isNew = (instance: Instance): boolean => !seen.has(keyOf(instance)) && Boolean(seen.add(keyOf(instance)));
    return { cases: casesOf(training.filter(isNew), 1), testCases: casesOf(test.filter(isNew), 1) };
  }
  const [cases, testCases] = [training, test].map((instances) => {
    const { length } = instances;
    return casesOf(
      instances,
      length === 0 || length >= ENOUGH_INSTANCES ? 1 : Math.ceil((2 * ENOUGH_INSTANCES) / length),
    );
  });
  return { cases, testCases };
}
