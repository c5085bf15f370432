import { InputError } from '../../../problems/input-error.ts';
import { defineProblem, type Features, type Problem, type Verdict } from '../../../problems/problem.ts';
import { Words } from '../../../problems/words.ts';
import { ScratchFolder } from '../../process/scratch-folder.ts';
import { caseOfSeed } from './cases.ts';
import { ExternalTools } from './external-tools.ts';
import { dataIn, numberOrWord } from './output.ts';
import type { CommandSettings } from './settings.ts';
import { beginTesterRun } from './tester-run.ts';
import { verdictOf } from './verdict.ts';

const TESTER_OVERHEAD_MS = 5000;

/** A case is its text, and so is an answer. */
export interface CommandProblem extends Problem<string, string> {
  commands: CommandSettings;
}

function parse(text: string): string {
  if (text.trim() === '') throw new InputError('the case is empty');
  const clean = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  return clean.endsWith('\n') ? clean : `${clean}\n`;
}

function firstWordsOf(text: string, names: readonly string[] = []): Features {
  const words = new Words(text);
  return Object.fromEntries(names.map((name) => [name, numberOrWord(words.next(`${name} of firstWords`))]));
}

function judge(tools: ExternalTools, text: string, answer: string): Verdict {
  const { judge: command, name } = tools.settings;
  if (command === undefined) throw new InputError(`${name} is scored by its tester while a program plays`);
  const place = new ScratchFolder(command, tools.folder);
  try {
    const files = { case: place.write('case.txt', text), answer: place.write('answer.txt', answer) };
    return verdictOf(tools, 'judge', tools.run('judge', files, place));
  } finally {
    place.remove();
  }
}

/** The parts of a problem that run its tools. */
export function rulesOf(tools: ExternalTools): Pick<CommandProblem, 'generate' | 'judge' | 'tester'> {
  const { tester, overheadMs = TESTER_OVERHEAD_MS } = tools.settings;
  return {
    generate: (seed) => parse(caseOfSeed(tools, seed)),
    judge: (text, answer) => judge(tools, text, answer),
    tester: tester === undefined ? undefined : { overheadMs, begin: (job) => beginTesterRun(tools, job) },
  };
}

/** Declares a problem by naming a contest's own generator and judge, or its tester. */
export function commandProblem(settings: CommandSettings): CommandProblem {
  const { name, better, firstSeed, firstWords, features } = settings;
  const problem = defineProblem<string, string>({
    name,
    better,
    firstSeed,
    // Reading the config moves the tools to its folder.
    ...rulesOf(new ExternalTools(settings, process.cwd())),
    parse,
    format: (text) => text,
    features: (text) => firstWordsOf(text, firstWords),
    dataIn: (log) => dataIn(log, features),
  });
  const { about = problem.about, budgetMs = problem.budgetMs, memoryMb = problem.memoryMb } = settings;
  return { ...problem, about, budgetMs, memoryMb, commands: settings };
}
