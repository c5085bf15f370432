import { InputError } from '../../problems/input-error.ts';
import type { Features } from '../../problems/problem.ts';
import { quote } from '../../problems/words.ts';
import { unescapeCell } from '../core/csv.ts';
import {
  FAILED_SCORE,
  LEADING_COLUMNS,
  MIDDLE_COLUMNS,
  type Result,
  STATUSES,
  type Status,
  TRAILING_COLUMNS,
} from '../core/result.ts';
import { NumberReader, refuseRounded } from './read-results-numbers.ts';
import { readRows } from './read-results-rows.ts';

const KNOWN_COLUMNS = [...LEADING_COLUMNS, ...MIDDLE_COLUMNS, ...TRAILING_COLUMNS] as const;
type Column = (typeof KNOWN_COLUMNS)[number];
const REQUIRED_COLUMNS: readonly Column[] = ['strategy', 'case', 'status', 'score'];
/** R writes NA for an empty cell of numbers. */
const NO_NUMBER = /^\s*(NA)?\s*$/;

/** Which cell of a row holds what. */
interface Header {
  names: string[];
  /** -1 for a column that the file lacks. */
  at: Record<Column, number>;
  features: number[];
  measures: number[];
}

const plainName = (cell: string): string => cell.trim().toLowerCase().replaceAll(' ', '_');
const isBlank = (cells: string[]): boolean => cells.every((cell) => cell.trim() === '');

function readHeader(cells: string[]): Header {
  const plain = cells.map(plainName);
  const at = Object.fromEntries(KNOWN_COLUMNS.map((name) => [name, plain.indexOf(name)])) as Header['at'];
  const missing = REQUIRED_COLUMNS.filter((name) => at[name] < 0);
  if (missing.length > 0) {
    throw new InputError(`results need the columns ${REQUIRED_COLUMNS.join(', ')}; missing: ${missing.join(', ')}`);
  }
  // A problem may name a feature `N`, so case is dropped only where the whole header has changed it.
  const names = cells[at.strategy].trim() === 'strategy' ? cells.map((cell) => unescapeCell(cell.trim())) : plain;
  const twice = names.find((name, place) => name !== '' && names.indexOf(name) < place);
  if (twice !== undefined) throw new InputError(`the column ${quote(twice)} stands twice`);
  // A feature may differ from a column of ours in case alone, as `Score` does.
  for (const name of KNOWN_COLUMNS) if (names.includes(name)) at[name] = names.indexOf(name);
  const known = Object.values(at);
  const others = [...names.keys()].filter((place) => names[place] !== '' && !known.includes(place));
  // Holds also for columns in reverse order, and keeps a row number in front from passing for a feature.
  const isFeature = (place: number): boolean => (place - at.case) * (place - at.status) < 0;
  return { names, at, features: others.filter(isFeature), measures: others.filter((place) => !isFeature(place)) };
}

/** Turns the rows under one header into results. */
class RowReader {
  readonly header: Header;
  private readonly numbers: NumberReader;

  constructor(header: Header, sample: string[][], delimiter: string) {
    this.header = header;
    const numeric = [header.at.score, header.at.ms, header.at.budget, ...header.features, ...header.measures];
    const cells = sample.flatMap((row) => numeric.map((place) => row[place] ?? ''));
    this.numbers = new NumberReader(cells, delimiter);
  }

  /** Undefined for a row that holds no result: a blank one, or the header again. */
  read(cells: string[]): Result | undefined {
    const { at, names } = this.header;
    const status = this.status(cells);
    if (cells.length !== names.length || status === undefined) {
      if (isBlank(cells) || plainName(cells[at.status] ?? '') === 'status') return undefined;
      this.checkWidth(cells);
    }
    if (status === undefined) {
      throw new InputError(`status must be one of ${STATUSES.join(', ')}, got ${quote(cells[at.status])}`);
    }
    const name = this.text(cells, at.case) ?? this.empty('case');
    refuseRounded('case', name);
    return {
      strategy: this.text(cells, at.strategy) ?? this.empty('strategy'),
      case: name,
      features: this.features(cells),
      status,
      score: status === 'ok' ? (this.number(cells, at.score) ?? this.empty('score')) : FAILED_SCORE,
      ms: this.number(cells, at.ms),
      measures: this.measures(cells),
      repeat: this.number(cells, at.repeat) ?? 0,
      budget: this.number(cells, at.budget),
      work: this.number(cells, at.work),
      version: this.text(cells, at.version),
      host: this.text(cells, at.host),
      input: this.text(cells, at.input),
      answerAt: this.number(cells, at.answer_at),
      answerBytes: this.number(cells, at.answer_bytes),
    };
  }

  private checkWidth(cells: string[]): void {
    const width = this.header.names.length;
    if (cells.length >= width && isBlank(cells.slice(width))) return;
    const cause = cells.length < width ? 'is it cut short?' : 'does a number or a name hold an unquoted separator?';
    throw new InputError(`a row must have the header's ${width} cells, got ${cells.length}; ${cause}`);
  }

  private empty(column: Column): never {
    throw new InputError(`${column} is empty`);
  }

  private status(cells: string[]): Status | undefined {
    const cell = cells[this.header.at.status] ?? '';
    return cell === 'ok' ? 'ok' : STATUSES.find((status) => status === plainName(cell));
  }

  private text(cells: string[], place: number): string | undefined {
    const text = place < 0 ? '' : cells[place].trim();
    return text === '' ? undefined : unescapeCell(text);
  }

  private number(cells: string[], place: number): number | undefined {
    if (place < 0) return undefined;
    const column = this.header.names[place];
    const value = this.numbers.read(column, cells[place]);
    if (value === undefined ? NO_NUMBER.test(cells[place]) : Number.isFinite(value)) return value;
    throw new InputError(`${column} must be a number, got ${quote(cells[place].trim())}`);
  }

  private features(cells: string[]): Features {
    const features: Features = {};
    for (const place of this.header.features) {
      const name = this.header.names[place];
      const value = this.numbers.read(name, cells[place]) ?? this.text(cells, place);
      if (value !== undefined) features[name] = value;
    }
    return features;
  }

  /** Text among the measures, such as a column of a user's remarks, is passed over. */
  private measures(cells: string[]): Record<string, number> {
    const measures: Record<string, number> = {};
    for (const place of this.header.measures) {
      const name = this.header.names[place];
      const value = this.numbers.read(name, cells[place]);
      if (value !== undefined) measures[name] = value;
    }
    return measures;
  }
}

/** Runs `read`, and places any mistake that it finds. */
function atLine<Value>(file: string, line: number, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${file}, line ${line}: ${error.message}`) : error;
  }
}

function isHeader(cells: string[]): boolean {
  return cells.map(plainName).filter((name) => REQUIRED_COLUMNS.includes(name as Column)).length > 1;
}

/**
 * Calls `visit` with each result of a results.csv, in the file's order and in flat memory. It reads the file as
 * written, or as a spreadsheet saved it again, and throws an `InputError` with the line and the cause where it can't
 * be sure. A last row with no line end and too few cells is torn, and skipped. Text cells are trimmed.
 */
export async function readResults(file: string, visit: (result: Result) => void): Promise<void> {
  let reader: RowReader | undefined;
  for await (const { rows, line, delimiter, unended } of readRows(file, 'strategy')) {
    let next = 0;
    if (reader === undefined) {
      if (rows.every(isBlank)) continue;
      next = Math.max(rows.findIndex(isHeader), 0) + 1;
      const header = atLine(file, line + next - 1, () => readHeader(rows[next - 1]));
      reader = new RowReader(header, rows.slice(next), delimiter);
    }
    if (unended && rows[0].length < reader.header.names.length) return;
    const rowReader = reader;
    // Results are handed over one by one: gathered in batches, they would live long enough to fill the old heap.
    for (; next < rows.length; next++) {
      const cells = rows[next];
      const result = atLine(file, line + next, () => rowReader.read(cells));
      if (result !== undefined) visit(result);
    }
  }
}
