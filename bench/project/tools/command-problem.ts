import { extname, resolve } from 'node:path';
import { InputError } from '../../../problems/input-error.ts';
import { defineProblem, type Features, type Picture, type Problem, type Verdict } from '../../../problems/problem.ts';
import { Words } from '../../../problems/words.ts';
import { caseBytes, isBinary } from '../../core/case.ts';
import { MAX_ANSWER_BYTES } from '../../core/text.ts';
import type { PrivateFolder } from '../../process/private-folder.ts';
import { withTempFiles } from '../../process/temp-files.ts';
import { caseMaker, optionsOf } from './cases.ts';
import { ExternalTools } from './external-tools.ts';
import { dataIn, numberOrWord, type ToolOutput } from './output.ts';
import { type CommandSettings, repeatsAnswer } from './settings.ts';
import { reportOf, verdictOf } from './verdict.ts';

/** The kinds of picture, the most telling first. */
const PICTURES = ['.html', '.svg', '.png'];
/** A score that a flush of the answer has pushed off the start of its line. */
const DISPLACED_SCORE = /[^A-Za-z\s] ?Score\s*=(?![\s\S]*^Score\s*=)/m;

/** A case is its text, and so is an answer. */
export interface CommandProblem extends Problem<string, string> {
  commands: CommandSettings;
}

function parse(text: string): string {
  if (text.trim() === '') throw new InputError('the case is empty');
  if (isBinary(text) || text.includes('\0')) return text;
  const clean = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  return clean.endsWith('\n') ? clean : `${clean}\n`;
}

/** Adds each derived feature whose parts are known. */
export function withDerived({ derived }: CommandSettings, features: Features): Features {
  const all = { ...features };
  for (const [name, derive] of Object.entries(derived ?? {})) {
    const value = derive(all as Record<string, number>);
    if (typeof value === 'string' || Number.isFinite(value)) all[name] = value;
  }
  return all;
}

function firstWordsOf(text: string, names: readonly string[] = []): Features {
  if (names.length === 0) return {};
  const words = new Words(text);
  return Object.fromEntries(names.map((name) => [name, numberOrWord(words.next(`${name} of firstWords`))]));
}

function show(
  tools: ExternalTools,
  role: 'judge' | 'visualizer',
  text: string,
  answer: string,
  place: PrivateFolder,
): ToolOutput {
  return withTempFiles('judge', (files) => {
    const values = {
      case: files.write('case.txt', caseBytes(text)),
      answer: files.write('answer.txt', caseBytes(answer)),
    };
    return tools.run(role, values, place, files);
  });
}

function judge(tools: ExternalTools, text: string, answer: string): Verdict {
  const { settings } = tools;
  if (settings.judge === undefined)
    throw new InputError(`${settings.name} has no judge: it is scored as a program plays`);
  if (repeatsAnswer(settings) && DISPLACED_SCORE.test(answer)) {
    const advice = "To take a solver's own score, set scoredBy: 'solver' in place of the judge, and drop 2>&1.";
    throw tools.fault('judge', "got the solver's score in the middle of a line of its answer", undefined, advice);
  }
  const output = tools.inFolder((place) => show(tools, 'judge', text, answer, place));
  return verdictOf(tools, reportOf(settings, 'judge', output, answer));
}

function picture(tools: ExternalTools, text: string, answer: string): Picture | undefined {
  const role = tools.settings.visualizer ? 'visualizer' : 'judge';
  if (tools.settings[role] === undefined) return undefined;
  return tools.inFolder((place) => {
    const output = show(tools, role, text, answer, place);
    const left = [...place.filesLeft(MAX_ANSWER_BYTES)];
    const [found] = PICTURES.flatMap((kind) => left.filter(([name]) => extname(name) === kind));
    if (found === undefined && output.exitCode !== 0) throw tools.failure(role, output);
    return found && { name: found[0], bytes: found[1] };
  });
}

/** The parts of a problem that depend on where its tools lie. */
export function rulesOf(tools: ExternalTools): Pick<CommandProblem, 'generate' | 'judge' | 'picture' | 'instances'> {
  const { instances } = tools.settings;
  const caseOf = caseMaker(tools);
  return {
    generate: (seed, choice) => parse(caseOf(seed, choice)),
    judge: (text, answer) => judge(tools, text, answer),
    picture: (text, answer) => picture(tools, text, answer),
    instances: instances && resolve(tools.folder, instances),
  };
}

/** Declares a problem by naming a contest's own generator and judge, or its tester. */
export function commandProblem(settings: CommandSettings): CommandProblem {
  const { name, better, firstSeed, firstWords, features } = settings;
  const problem = defineProblem<string, string>({
    name,
    better,
    firstSeed,
    options: optionsOf(settings),
    tester: settings.tester !== undefined,
    // Reading the config moves the tools to its folder.
    ...rulesOf(new ExternalTools(settings, process.cwd())),
    parse,
    format: (text) => text,
    features: (text) => withDerived(settings, firstWordsOf(text, firstWords)),
    dataIn: (log) => dataIn(log, features),
  });
  const { about = problem.about, budgetMs = problem.budgetMs, memoryMb = problem.memoryMb } = settings;
  return { ...problem, about, budgetMs, memoryMb, commands: settings };
}
