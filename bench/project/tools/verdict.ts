import type { ToolOutput, Verdict } from '../../../problems/problem.ts';
import { quote } from '../../../problems/words.ts';
import { type ExternalTools, NOT_STARTED } from './external-tools.ts';
import { dataIn, lastWords, linesOf, numberOrWord, remarksIn, scoreIn } from './output.ts';
import type { CommandSettings } from './settings.ts';

const TOPCODER_INVALID = -1;
const ATCODER_INVALID = 0;

type Scorer = 'judge' | 'tester';

function invalidScores({ invalid, better }: CommandSettings): number[] {
  return [invalid?.score ?? (better === 'lower' ? [TOPCODER_INVALID, ATCODER_INVALID] : TOPCODER_INVALID)].flat();
}

/** Where to look first. A tester's stdout may repeat the solver's, so its stderr has the say. */
function streamsOf(role: Scorer, { stdout, stderr }: ToolOutput): string[] {
  return role === 'tester' ? [stderr, stdout] : [stdout, stderr];
}

/** Why the output marks the answer as invalid, if it does. */
function objection(settings: CommandSettings, role: Scorer, output: ToolOutput, score?: string): string | undefined {
  const { pattern, exitStatus = [], score: declaredScores } = settings.invalid ?? {};
  const streams = streamsOf(role, output);
  const marked = pattern && streams.flatMap(linesOf).find((line) => line.search(pattern) >= 0);
  if (marked) return lastWords(marked, 1);

  const remarks = streams.map((text) => remarksIn(text, settings.score)).find(Boolean);
  if ([exitStatus].flat().includes(output.exitCode as number)) {
    return `${remarks ? `${remarks}; ` : ''}the ${role} ended with exit status ${output.exitCode}`;
  }
  if (score === undefined) return undefined;
  if (/^[+-]?(nan|inf|infinity)$/i.test(score)) return `the ${role}'s score is ${score}, which is no finite number`;
  if (!invalidScores(settings).includes(numberOrWord(score) as number)) return undefined;
  if (remarks) return `${remarks}; the ${role}'s score is ${score}`;
  const advice = declaredScores === undefined ? ' (if it is a real score, declare invalid: { score: [] })' : '';
  return `the ${role}'s score is ${score}, which marks an invalid answer${advice}`;
}

export function printedScore(settings: CommandSettings, role: Scorer, output: ToolOutput): string | undefined {
  return streamsOf(role, output)
    .map((text) => scoreIn(text, settings.score))
    .find((score) => score !== undefined);
}

/** What a judge or a tester said. If it gave neither a score nor a declared mark of an invalid answer, it is broken. */
export function verdictOf(tools: ExternalTools, role: Scorer, output: ToolOutput): Verdict {
  const { settings } = tools;
  const { exitCode } = output;
  if (exitCode === null || NOT_STARTED.includes(exitCode)) throw tools.failure(role, output);
  const { features, measures } = dataIn(streamsOf(role, output).reverse().join('\n'), settings.features);
  const printed = printedScore(settings, role, output);
  const reason = objection(settings, role, output, printed);
  if (reason !== undefined) return { valid: false, reason, features };

  const declare = (marker: string): string => `If that is how it marks an invalid answer, declare invalid: ${marker}.`;
  if (exitCode !== 0) throw tools.failure(role, output, declare(`{ exitStatus: ${exitCode} }`));
  if (printed === undefined) {
    const advice = `For another wording, set score: /Cost = (\\S+)/. ${declare('{ pattern: /.../ }')}`;
    throw tools.fault(role, `printed no line like ${settings.score ?? '"Score = 123"'}`, output, advice);
  }
  const score = numberOrWord(printed);
  if (typeof score === 'string') throw tools.fault(role, `printed the score ${quote(score)}, which is no number`);
  return { valid: true, score, features, measures };
}
