import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { InputError, messageOf } from '../../problems/input-error.ts';

/** The rows of a CSV file, by the names in its header. */
export function readCsv(path: string, needed: string[]): Record<string, string>[] {
  let rows: Record<string, string>[];
  try {
    rows = Papa.parse<Record<string, string>>(new TextDecoder().decode(readFileSync(path)), {
      header: true,
      skipEmptyLines: 'greedy',
      transformHeader: (name) => name.trim().toLowerCase(),
      transform: (cell) => cell.trim(),
    }).data;
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${messageOf(error)}`);
  }
  if (rows.length === 0 || !needed.every((column) => column in rows[0])) {
    throw new InputError(`${path} must have rows with the columns ${needed.join(', ')}`);
  }
  return rows;
}

/** Runs a script; a user's mistake ends it with a message and status 2. */
export async function runScript(main: () => void | Promise<void>): Promise<void> {
  try {
    await main();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(error.message);
    process.exitCode = 2;
  }
}
