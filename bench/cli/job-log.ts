import { join } from 'node:path';
import { InputError, unknownName } from '../../problems/input-error.ts';
import { caseBytes } from '../core/case.ts';
import { toCsv } from '../core/csv.ts';
import { printableLines } from '../core/printable.ts';
import { type Result, RUN_FILES, type Transcript } from '../core/result.ts';
import { parseWhole } from '../core/values.ts';
import { listed } from '../core/wording.ts';
import { repeatCommand } from '../session/failure-note.ts';
import { AnswerReader } from '../store/answers.ts';
import { findCase, findJob, findResult, strategyTest } from '../store/find-job.ts';
import { readManifest } from '../store/manifest.ts';
import { readResults } from '../store/read-results.ts';
import { writeFiles } from '../store/write-files.ts';

export async function printFailures(folder: string, strategy?: string): Promise<void> {
  const manifest = readManifest(folder);
  const isMeant = strategy === undefined ? () => true : strategyTest(manifest, strategy);
  const answers = new AnswerReader(folder);
  const labels = new Set<string>();
  let [jobs, failures] = [0, 0];
  await readResults(join(folder, RUN_FILES.results), (result) => {
    labels.add(result.strategy);
    if (!isMeant(result)) return;
    jobs++;
    if (result.status === 'ok') return;
    failures++;
    const reason = answers.has(result) ? `: ${answers.read(result).reason}` : '';
    console.log(printableLines(`${result.strategy} on case ${result.case}: ${result.status}${reason}`));
    console.log(printableLines(`  repeat: ${repeatCommand(manifest, result)}`));
  });
  if (strategy !== undefined && jobs === 0 && labels.size > 0)
    throw unknownName('strategy', strategy, [...labels].slice(0, 50));
  if (failures === 0) console.error(`No job${strategy === undefined ? '' : ` of ${printableLines(strategy)}`} failed.`);
}

interface JobArgs {
  strategy: string;
  case: string;
  repeat: string;
  budget?: string;
  work?: string;
  print: 'log' | 'answer' | 'case' | 'trace';
  /** The folder for the files that the job left. */
  files?: string;
}

async function playedCase(folder: string, result: Result): Promise<string> {
  const { loaded } = await findCase(folder, result.case);
  if ((result.input ?? loaded.input) === loaded.input) return loaded.text;
  throw new Error(`the generator no longer gives the case ${result.case} that ${folder} played`);
}

function writeLeftFiles({ files = {} }: Transcript, folder: string): void {
  const left = Object.entries(files).map(([path, text]) => [path, { bytes: Buffer.from(text, 'base64') }] as const);
  if (left.length === 0) throw new InputError('the job left no file');
  writeFiles(new Map(left), folder);
  console.error(printableLines(`Wrote ${listed(Object.keys(files))} into ${folder}`));
}

export async function printJob(folder: string, args: JobArgs): Promise<void> {
  const whole = (flag: string, text: string): number => parseWhole(flag, text, 0, Number.MAX_SAFE_INTEGER);
  const work = args.work === undefined ? undefined : whole('--work', args.work);
  const query = { ...args, version: undefined, repeat: whole('--repeat', args.repeat), work };
  const print = (text: string): void => {
    if (process.stdout.isTTY) process.stdout.write(printableLines(text));
    else process.stdout.write(caseBytes(text));
  };
  if (args.print === 'case') return print(await playedCase(folder, await findResult(folder, query)));
  const { result, transcript } = await findJob(folder, query);
  if (args.files !== undefined) return writeLeftFiles(transcript, args.files);
  if (args.print === 'answer') return print(transcript.answer);
  if (args.print === 'trace') return print(toCsv([['ms', 'score'], ...(transcript.trace ?? [])]));

  const outcome = result.status === 'ok' ? `score ${result.exactScore ?? result.score}` : transcript.reason;
  const left = Object.keys(transcript.files ?? {});
  const facts = [
    `${result.status} after ${result.ms} ms: ${outcome}`,
    ...(left.length > 0 ? [`  left:   ${listed(left)} (--files DIR writes them out)`] : []),
    `  repeat: ${repeatCommand(readManifest(folder), result)}`,
  ];
  console.error(printableLines(facts.join('\n')));
  print(transcript.log);
}
