// From what a judge, a tester or a solver printed to a verdict. Where its meaning is in doubt, the run stops.
import type { Verdict } from '../../../problems/problem.ts';
import { quote } from '../../../problems/words.ts';
import { exactScoreOf } from '../../core/result.ts';
import { type ExternalTools, NOT_STARTED } from './external-tools.ts';
import {
  dataIn,
  lastWords,
  linesOf,
  numberOrWord,
  type PrintedScore,
  remarksIn,
  scoreIn,
  scoreTextIn,
  type ToolOutput,
} from './output.ts';
import type { CommandSettings } from './settings.ts';

const TOPCODER_INVALID = -1;
const ATCODER_INVALID = 0;
/** A line that may be a score in a wording that we don't know, unless it is a complaint. */
const NAMED_NUMBER = /^([A-Za-z][A-Za-z ]{0,30}[=: ]\s*)[-+]?[\d.]+$/;
const COMPLAINT = /error|invalid|illegal|wrong|bad |out of|expected|fail|too (many|few)|exceed/i;
const BLAMES_SOLVER =
  /your (program|solution)|\bWA\b|broken pipe|(wrong|invalid|illegal|bad) (answer|output|move|action|query|guess)/i;

/** With `doubt`, the verdict holds only if the tester scores some other job. If it doesn't, that is its fault. */
export type ToolVerdict = Verdict & { doubt?: string };

type Scorer = 'judge' | 'tester' | 'solver';

/** A scorer's own lines by stream, the one that has the say first. */
interface Report {
  role: Scorer;
  output: ToolOutput;
  streams: string[][];
}

/** Leaves out the lines in which a tool quotes something of the answer that reads as a score. */
function withoutQuotes(text: string, answer: string, pattern?: RegExp): string[] {
  return text.split('\n').flatMap((whole) => {
    const lines = linesOf(whole);
    const isQuote = (line: string): boolean => {
      const score = scoreTextIn(line, pattern) ?? '';
      return (
        /[a-z]{2}/i.test(score) && score !== whole.trim() && answer.includes(score) && !answer.includes(whole.trim())
      );
    };
    return lines.some(isQuote) ? [] : lines;
  });
}

/** Leaves out each line of the solver's that a tester repeats. */
function withoutEcho(lines: string[], answer: string): string[] {
  const counts = new Map<string, number>();
  for (const line of linesOf(answer)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

/** `answer` is all that the solver printed. */
export function reportOf({ score }: CommandSettings, role: Scorer, output: ToolOutput, answer = ''): Report {
  const [stdout, stderr] = [output.stdout, output.stderr].map((text) => withoutQuotes(text, answer, score));
  if (role === 'judge') return { role, output, streams: [stdout, stderr] };
  return { role, output, streams: [stderr, role === 'tester' ? withoutEcho(stdout, answer) : stdout] };
}

function bareNumber({ role, streams: [lines] }: Report): PrintedScore | undefined {
  const isBare = role === 'judge' && lines.length === 1 && typeof numberOrWord(lines[0]) === 'number';
  return isBare ? { word: lines[0], line: lines[0], doubt: 0, data: [] } : undefined;
}

export function printedScore(tools: ExternalTools, report: Report): PrintedScore | undefined {
  const { score: pattern, better } = tools.settings;
  const { role, streams, output } = report;
  const [score, other] = streams.flatMap((lines) => scoreIn(lines, pattern) ?? []).sort((a, b) => a.doubt - b.doubt);
  if (score === undefined) return pattern ? undefined : bareNumber(report);
  if (role !== 'tester' && other?.doubt === score.doubt && numberOrWord(other.word) !== numberOrWord(score.word)) {
    const both = `${quote(score.line)} and ${quote(other.line)}`;
    throw tools.fault(role, `printed two scores, ${both}`, undefined, 'Set `score` to a pattern that fits only one.');
  }
  if (!pattern && better === 'higher' && score.line.startsWith('Total Cost')) {
    throw tools.fault(role, 'printed a cost, but higher scores are declared better', output, "Set better: 'lower'.");
  }
  return score;
}

function invalidScores({ invalid, better }: CommandSettings): number[] {
  return [invalid?.score ?? (better === 'lower' ? [TOPCODER_INVALID, ATCODER_INVALID] : TOPCODER_INVALID)].flat();
}

function remarksOf({ score }: CommandSettings, { streams }: Report): string | undefined {
  return streams.map((lines) => remarksIn(lines, score)).find(Boolean);
}

/** Why the output marks the answer as invalid, if it does. */
function objection(settings: CommandSettings, report: Report, score?: string): string | undefined {
  const { role, output, streams } = report;
  const { pattern, exitStatus = [], score: declaredScores, explainedScore } = settings.invalid ?? {};
  const marked = pattern && streams.flat().find((line) => line.search(pattern) >= 0);
  if (marked) return lastWords(marked, 1);

  if ([exitStatus].flat().includes(output.exitCode as number)) {
    const remarks = remarksOf(settings, report);
    return `${remarks ? `${remarks}; ` : ''}the ${role} ended with exit status ${output.exitCode}`;
  }
  if (score === undefined) return undefined;
  if (/^[+-]?(nan|inf|infinity)$/i.test(score)) return `the ${role}'s score is ${score}, which is no finite number`;
  const isMarker = invalidScores(settings).includes(numberOrWord(score) as number);
  if (!isMarker && numberOrWord(score) !== explainedScore) return undefined;
  const remarks = remarksOf(settings, report);
  if (remarks) return `${remarks}; the ${role}'s score is ${score}`;
  const advice = declaredScores === undefined ? ' (if it is a real score, declare invalid: { score: [] })' : '';
  return isMarker ? `the ${role}'s score is ${score}, which marks an invalid answer${advice}` : undefined;
}

function declare(marker: string): string {
  return `If that is how it marks an invalid answer, declare invalid: ${marker}.`;
}

/** Why an answer got no score, where that is the solver's fault. Some testers print only a reason for a wrong one. */
function unscored(tools: ExternalTools, report: Report): { reason: string; doubt?: string } {
  const { role, output, streams } = report;
  const missing = `printed no line like ${tools.settings.score ?? '"Score = 123"'}`;
  if (role === 'solver') return { reason: `it ${missing}` };
  const remarks = role === 'tester' ? remarksOf(tools.settings, report) : undefined;
  if (remarks && BLAMES_SOLVER.test(remarks)) return { reason: remarks };
  if (output.exitCode !== 0) throw tools.failure(role, output, declare(`{ exitStatus: ${output.exitCode} }`));
  const [wording] = streams
    .flat()
    .flatMap((line) => (COMPLAINT.test(line) ? [] : (NAMED_NUMBER.exec(line)?.[1] ?? [])));
  if (remarks && wording === undefined) return { reason: remarks };
  const advice = `For another wording, set score: /${wording ?? 'Cost = '}(\\S+)/. ${declare('{ pattern: /.../ }')}`;
  const fault = tools.fault(role, missing, output, advice);
  if (role === 'judge') throw fault;
  return { reason: remarks ?? `the tester ${missing}`, doubt: fault.message };
}

export function verdictOf(tools: ExternalTools, report: Report): ToolVerdict {
  const { settings } = tools;
  const { role, output, streams } = report;
  const { exitCode } = output;
  if (role !== 'solver' && (exitCode === null || NOT_STARTED.includes(exitCode))) throw tools.failure(role, output);
  const printed = printedScore(tools, report);
  const lines = [...streams.toReversed().flat(), ...(printed?.data ?? [])];
  const { features, measures } = dataIn(lines.join('\n'), settings.features);
  const reason = objection(settings, report, printed?.word);
  if (reason !== undefined) return { valid: false, reason, features };
  // Where time is the score, a judge need only agree.
  if (settings.scoredBy === 'cpuTime' && exitCode === 0) return { valid: true, score: 0, features, measures };
  if (printed === undefined) return { valid: false, ...unscored(tools, report), features };

  if (role !== 'solver' && exitCode !== 0) throw tools.failure(role, output, declare(`{ exitStatus: ${exitCode} }`));
  const score = numberOrWord(printed.word);
  if (typeof score === 'string') {
    const advice =
      'Have it print plain digits. If only a part is the score, let the pattern `score` match what follows too.';
    throw tools.fault(role, `printed the score ${quote(score)}, which is no number`, undefined, advice);
  }
  const exactScore = exactScoreOf(printed.word);
  return { valid: true, score, exactScore, features, measures };
}
