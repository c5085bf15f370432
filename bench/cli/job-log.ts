import { join } from 'node:path';
import { printableLines } from '../core/printable.ts';
import { RUN_FILES } from '../core/result.ts';
import { parseWhole } from '../core/values.ts';
import { AnswerReader } from '../store/answers.ts';
import { findCase, findJob, isLabel } from '../store/find-job.ts';
import { readManifest } from '../store/manifest.ts';
import { readResults } from '../store/read-results.ts';

export async function printFailures(folder: string, strategy?: string): Promise<void> {
  readManifest(folder);
  const answers = new AnswerReader(folder);
  let failures = 0;
  await readResults(join(folder, RUN_FILES.results), (result) => {
    if (result.status === 'ok' || !isLabel(result.strategy, strategy ?? result.strategy)) return;
    failures++;
    console.log(
      printableLines(`${result.strategy} on case ${result.case}: ${result.status}: ${answers.read(result).reason}`),
    );
  });
  if (failures === 0) console.error(`No job${strategy === undefined ? '' : ` of ${printableLines(strategy)}`} failed.`);
}

interface JobArgs {
  strategy: string;
  case: string;
  repeat: string;
  budget?: string;
  work?: string;
  print: 'log' | 'answer' | 'case';
}

export async function printJob(folder: string, args: JobArgs): Promise<void> {
  const whole = (flag: string, text: string): number => parseWhole(flag, text, 0, Number.MAX_SAFE_INTEGER);
  const work = args.work === undefined ? undefined : whole('--work', args.work);
  const { result, transcript } = await findJob(folder, { ...args, repeat: whole('--repeat', args.repeat), work });
  const outcome = result.status === 'ok' ? `score ${result.score}` : transcript.reason;
  if (args.print === 'log') console.error(printableLines(`${result.status} after ${result.ms} ms: ${outcome}`));
  const text = args.print === 'case' ? (await findCase(folder, args.case)).loaded.text : transcript[args.print];
  process.stdout.write(process.stdout.isTTY ? printableLines(text) : text);
}
