import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { type Cell, toCsv, unescapeCell } from '../core/csv.ts';
import { replaceFileBy } from '../core/replace-file.ts';
import {
  exactScoreOf,
  LEADING_COLUMNS,
  MIDDLE_COLUMNS,
  ownTrailingColumns,
  type Result,
  TRAILING_COLUMNS,
} from '../core/result.ts';
import { csvRows } from './read-csv.ts';

/** A judge may report any names; those past this many features and measures get no column. */
const MAX_OWN_COLUMNS = 100;
/** How much of the file is parsed at once when it gets new columns. */
const PIECE_BYTES = 2 ** 20;
const FIXED_COLUMNS: readonly string[] = [...LEADING_COLUMNS, ...MIDDLE_COLUMNS, ...TRAILING_COLUMNS];

/** A row is one line, so that a torn one is told by its missing line end. */
function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, ' ');
}

function scoreCell({ status, score, exactScore }: Result): Cell {
  const digits = status === 'ok' && exactScore !== undefined ? exactScoreOf(exactScore) : undefined;
  return digits === undefined ? score : BigInt(digits);
}

function trailingCells(result: Result): Cell[] {
  const { repeat, budget, work, version, host, input, answerAt, answerBytes, cpuMs, peakMb, rngSeed } = result;
  const starved = result.isStarved ? 1 : undefined;
  return [repeat, budget, work, version, host, input, answerAt, answerBytes, cpuMs, peakMb, rngSeed, starved];
}

/**
 * Appends to a results.csv. Features and measures get their columns as they first appear. A file of format 1 keeps
 * its header, unless a starved job has to be marked.
 */
export class ResultsWriter {
  private readonly file: string;
  private header: string[];
  private readonly features: string[];
  private readonly measures: string[];
  private trailing: readonly string[];

  /** `header` is that of the rows which the file already holds. Without it, the file is begun anew. */
  constructor(file: string, header?: string[]) {
    this.file = file;
    this.header = header ?? [...FIXED_COLUMNS];
    this.features = this.header.slice(LEADING_COLUMNS.length, this.header.indexOf('status'));
    this.trailing = this.header.slice(this.header.indexOf('repeat'));
    this.measures = this.header.slice(this.header.indexOf('ms') + 1, -this.trailing.length);
    if (header === undefined) writeFileSync(file, toCsv([this.header]));
  }

  /** The header of a file that is laid out as this class writes it, given its first line. */
  static headerOf(line: string): string[] | undefined {
    return ownTrailingColumns(line) && csvRows(line)[0].map(unescapeCell);
  }

  append(results: readonly Result[]): void {
    if (this.trailing.length < TRAILING_COLUMNS.length && results.some(({ isStarved }) => isStarved)) this.upgrade();
    const own = results.map(({ features, measures }) => [
      this.cellsOf(features, this.features, this.measures),
      this.cellsOf(measures, this.measures, this.features),
    ]);
    const header = [...LEADING_COLUMNS, ...this.features, ...MIDDLE_COLUMNS, ...this.measures, ...this.trailing];
    if (header.length > this.header.length) this.widen(header);
    const rows = results.map((result, index): Cell[] => {
      const [features, measures] = own[index];
      features.length = this.features.length;
      measures.length = this.measures.length;
      const { strategy, status, ms } = result;
      const trailing = trailingCells(result);
      trailing.length = this.trailing.length;
      return [strategy, result.case, ...features, status, scoreCell(result), ms, ...measures, ...trailing];
    });
    appendFileSync(this.file, toCsv(rows));
  }

  /** The values in the order of `columns`, to which new names are added. A name that is taken gets `data_` in front. */
  private cellsOf(values: Record<string, number | string>, columns: string[], others: string[]): Cell[] {
    const cells: Cell[] = [];
    for (const [key, value] of Object.entries(values)) {
      let at = columns.indexOf(key);
      if (at < 0) {
        let name = oneLine(key);
        while (FIXED_COLUMNS.includes(name.toLowerCase()) || others.includes(name)) name = `data_${name}`;
        if (!columns.includes(name) && columns.length + others.length < MAX_OWN_COLUMNS) columns.push(name);
        at = columns.indexOf(name);
      }
      if (at >= 0) cells[at] = typeof value === 'string' ? oneLine(value) : value;
    }
    return cells;
  }

  /** Takes up the columns that format 1 lacks. A feature or measure that has the name of one makes way. */
  private upgrade(): void {
    const added: readonly string[] = TRAILING_COLUMNS.slice(this.trailing.length);
    for (const names of [this.features, this.measures, this.header]) {
      for (const [at, name] of names.entries()) if (added.includes(name)) names[at] = `data_${name}`;
    }
    this.trailing = TRAILING_COLUMNS;
  }

  private widen(header: string[]): void {
    const oldIndices = header.map((name) => this.header.indexOf(name));
    const old = readFileSync(this.file);
    replaceFileBy(this.file, (draft) => {
      writeFileSync(draft, toCsv([header]));
      for (let start = old.indexOf('\n') + 1; start < old.length; ) {
        const end = old.indexOf('\n', start + PIECE_BYTES) + 1 || old.length;
        const rows: string[][] = csvRows(old.subarray(start, end));
        appendFileSync(draft, stringify(rows.map((cells) => oldIndices.map((at) => cells[at]))));
        start = end;
      }
    });
    this.header = header;
  }
}
