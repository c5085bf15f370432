// Brings the files of an interrupted run back to a state that can be appended to.

import { existsSync, linkSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFileBy } from '../core/replace-file.ts';
import { type Result, RUN_FILES } from '../core/result.ts';
import { asSavedName, LiveResults, readBytes, reviveResults } from './live-results.ts';
import { readResults } from './read-results.ts';
import { recoverTraces } from './traces.ts';
import { ResultsWriter } from './write-results.ts';

/** More than any header or row takes. */
const END_BYTES = 2 ** 18;
const ROWS_AT_ONCE = 10_000;

function readEnds(file: string): { head: Buffer; tail: Buffer; size: number } {
  const { size } = statSync(file);
  const length = Math.min(size, END_BYTES);
  return { head: readBytes(file, 0, length), tail: readBytes(file, size - length, length), size };
}

/** Writes the rows that `keep` accepts in our own form again. The old file stays beside it if `oldName` is given. */
export async function rewrite(file: string, keep: (result: Result) => boolean, oldName?: string): Promise<void> {
  await replaceFileBy(file, async (draft) => {
    const writer = new ResultsWriter(draft);
    const rows: Result[] = [];
    await readResults(file, (result) => {
      if (keep(result) && rows.push(result) === ROWS_AT_ONCE) writer.append(rows.splice(0));
    });
    writer.append(rows);
    if (oldName !== undefined) linkSync(file, oldName);
  });
}

/** Returns the file's header, unless it must be begun anew. */
async function recoverResults(file: string, visit: (result: Result) => void): Promise<string[] | undefined> {
  const { head, tail, size } = existsSync(file) ? readEnds(file) : { head: Buffer.of(), tail: Buffer.of(), size: 0 };
  // Not even the header was written whole.
  if (!head.includes('\n') && !head.includes('\r')) return undefined;
  const header = ResultsWriter.headerOf(head.toString('utf8', 0, head.indexOf('\n')));
  if (header === undefined) {
    // A spreadsheet has saved it.
    const keep = (result: Result): boolean => {
      visit(result);
      return true;
    };
    await rewrite(file, keep, asSavedName(file));
    return recoverResults(file, () => {});
  }
  // A row without its line end may be torn inside a number, so its job is played again.
  truncateSync(file, size - tail.length + tail.lastIndexOf('\n') + 1);
  await readResults(file, visit);
  return header;
}

/** Passes each whole row to `visit`, and cuts off what a kill or a full disk left half written. */
export async function recover(folder: string, visit: (result: Result) => void): Promise<LiveResults> {
  reviveResults(folder);
  let answersEnd = 0;
  const header = await recoverResults(join(folder, RUN_FILES.results), (result) => {
    answersEnd = Math.max(answersEnd, (result.answerAt ?? Number.POSITIVE_INFINITY) + (result.answerBytes ?? 0));
    visit(result);
  });
  const answers = join(folder, RUN_FILES.answers);
  if (existsSync(answers) && statSync(answers).size > answersEnd) truncateSync(answers, answersEnd);
  recoverTraces(folder);
  return new LiveResults(folder, header);
}
