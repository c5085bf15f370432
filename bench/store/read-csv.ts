import { createReadStream, statSync } from 'node:fs';
import Papa from 'papaparse';
import { InputError, messageOf } from '../../problems/input-error.ts';

const DELIMITERS = [',', ';', '\t'];
/** A title may stand above the header, within this many lines. */
const HEADER_WITHIN = 20;
const LONGEST_ROW = 1 << 20;
const LINE_FEED = 0x0a;
/** No row of results is shorter than `a,1,ok,1` and its line end. */
const SHORTEST_ROW = 9;

/** The rows that end in one stretch of a file, as cells. */
export interface Rows {
  rows: string[][];
  /** The line of the first of them, counted from 1. */
  line: number;
  delimiter: string;
  /** Set for a last row that has no line end. */
  unended: boolean;
}

interface Dialect {
  delimiter: string;
  newline: '\n' | '\r';
}

export const plainName = (cell: string): string => cell.trim().toLowerCase().replaceAll(' ', '_');
export const isBlank = (cells: string[]): boolean => cells.every((cell) => cell.trim() === '');

/** Runs `read`, and locates any mistake that it finds. */
export function atLine<Value>(file: string, line: number, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}, line ${line}: ${error.message}`) : error;
  }
}

/** The rows of a whole text in our own form. */
export function csvRows(text: string | Buffer): string[][] {
  return Papa.parse<string[]>(String(text), { delimiter: ',', skipEmptyLines: true }).data;
}

/** The same, each by the names in the first row. */
export function csvRecords(text: string | Buffer): Record<string, string>[] {
  const [names, ...rows] = csvRows(text);
  return rows.map((cells) => Object.fromEntries(names.map((name, index) => [name, cells[index]])));
}

async function* readText(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const bytes of createReadStream(file)) yield decoder.decode(bytes, { stream: true });
  } catch (error) {
    if (error instanceof TypeError) throw new InputError(`${file} is not UTF-8 text: save it as "CSV UTF-8"`);
    throw new InputError(`cannot read ${file}: ${messageOf(error)}`);
  }
}

/** The delimiter under which the first lines have a cell with one of `titles`. The CR of a CRLF stays in the last cell. */
function dialectOf(start: string, titles: readonly string[]): Dialect {
  const newline = start.includes('\r') && !start.includes('\n') ? '\r' : '\n';
  const names = (delimiter: string): boolean =>
    Papa.parse<string[]>(start, { delimiter, newline, preview: HEADER_WITHIN }).data.some((cells) =>
      cells.some((cell) => titles.includes(plainName(cell))),
    );
  return { delimiter: DELIMITERS.find(names) ?? ',', newline };
}

/** Parses one piece of a file after another. */
class PieceParser {
  readonly dialect: Dialect;
  private readonly parser: Papa.Parser;
  private rows: string[][] = [];
  private bad?: number;

  // Dead rows reach V8's old heap, 230 MB for a million, if each piece has a parser or the parser's own arrays are kept.
  constructor(dialect: Dialect) {
    this.dialect = dialect;
    const step = ({ data, errors }: Papa.ParseStepResult<string[][]>): void => {
      if (errors.length > 0) this.bad ??= this.rows.length;
      this.rows.push(data[0].slice());
    };
    this.parser = new Papa.Parser({ ...dialect, step });
  }

  /** The rows of a text, the index of the first with a misplaced quote, and how much of the text they took. */
  parse(text: string, isLast: boolean): { rows: string[][]; bad?: number; end: number } {
    this.rows = [];
    const { meta }: Papa.ParseResult<string[]> = this.parser.parse(text, 0, !isLast);
    return { rows: this.rows, bad: this.bad, end: meta.cursor };
  }
}

/** Streams a CSV file whose header holds one of `titles`, whichever of comma, semicolon and tab parts its cells. */
export async function* readRows(file: string, titles: readonly string[]): AsyncGenerator<Rows> {
  let parser: PieceParser | undefined;
  let rest = '';
  let line = 1;
  const badQuote = (row: number): InputError =>
    new InputError(`${file}, line ${line + row}: a quoted cell is not closed, or has text after its closing quote`);
  for await (const chunk of readText(file)) {
    const text = rest + chunk;
    parser ??= new PieceParser(dialectOf(text, titles));
    const { rows, bad, end } = parser.parse(text, false);
    if (bad !== undefined) throw badQuote(bad);
    yield { rows, line, delimiter: parser.dialect.delimiter, unended: false };
    line += rows.length;
    rest = text.slice(end);
    if (rest.length > LONGEST_ROW) {
      throw new InputError(`${file}, line ${line}: a row must end within 1 MB; is a quote left open?`);
    }
  }
  if (parser === undefined || rest === '') return;
  const { rows, bad } = parser.parse(rest, true);
  // An open quote that spans lines has swallowed whole rows; one that does not belongs to a torn row.
  if (bad !== undefined && rest.includes(parser.dialect.newline)) throw badQuote(0);
  if (bad === undefined) yield { rows, line, delimiter: parser.dialect.delimiter, unended: true };
}

/** About how many rows a file has. 0 for one that can't be read twice, such as a pipe, or at all. */
export async function countLines(file: string): Promise<number> {
  try {
    const stats = statSync(file);
    let lines = 0;
    for await (const bytes of stats.isFile() ? createReadStream(file) : []) {
      for (let at = bytes.indexOf(LINE_FEED); at >= 0; at = bytes.indexOf(LINE_FEED, at + SHORTEST_ROW)) lines++;
    }
    return lines;
  } catch {
    // Reading it says why.
    return 0;
  }
}
