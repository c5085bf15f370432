import { InputError } from '../../problems/input-error.ts';
import type { Features } from '../../problems/problem.ts';
import { quote } from '../../problems/words.ts';
import { unescapeCell } from '../core/csv.ts';
import {
  exactScoreOf,
  FAILED_SCORE,
  LEADING_COLUMNS,
  MIDDLE_COLUMNS,
  ownTrailingColumns,
  type Result,
  STATUSES,
  type Status,
  TRAILING_COLUMNS,
} from '../core/result.ts';
import { localNotation, type Notation, plainNotation, refuseRounded, wholeDigits } from './notation.ts';
import { atLine, isBlank, plainName, readRows } from './read-csv.ts';

const KNOWN_COLUMNS = [...LEADING_COLUMNS, ...MIDDLE_COLUMNS, ...TRAILING_COLUMNS] as const;
type KnownColumn = (typeof KNOWN_COLUMNS)[number];
const REQUIRED_COLUMNS: readonly KnownColumn[] = ['strategy', 'case', 'status', 'score'];
const ADDED_COLUMNS = TRAILING_COLUMNS.slice(TRAILING_COLUMNS.indexOf('answer_bytes') + 1);
/** R writes NA for an empty cell of numbers. */
const NO_NUMBER = /^\s*(NA)?\s*$/;

/** Which cell of a row holds what. */
interface Header {
  names: string[];
  /** -1 for a column that the file lacks. */
  at: Record<KnownColumn, number>;
  features: number[];
  measures: number[];
}

function readHeader(cells: string[]): Header {
  const plain = cells.map(plainName);
  const at = Object.fromEntries(KNOWN_COLUMNS.map((name) => [name, plain.indexOf(name)])) as Header['at'];
  const missing = REQUIRED_COLUMNS.filter((name) => at[name] < 0);
  if (missing.length > 0) {
    throw new InputError(`results need the columns ${REQUIRED_COLUMNS.join(', ')}; missing: ${missing.join(', ')}`);
  }
  // A problem may name a feature `N`, so case is dropped only where the whole header has changed it.
  const names = cells[at.strategy].trim() === 'strategy' ? cells.map((cell) => unescapeCell(cell.trim())) : plain;
  const twice = names.find((name, index) => name !== '' && names.indexOf(name) < index);
  if (twice !== undefined) throw new InputError(`the column ${quote(twice)} stands twice`);
  // A feature may differ from a column of ours in case alone, as `Score` does.
  for (const name of KNOWN_COLUMNS) if (names.includes(name)) at[name] = names.indexOf(name);
  // Format 1 lacks the last columns, and a feature or measure of it may have the name of one.
  const lacks = (name: KnownColumn): boolean =>
    at[name] >= 0 && (at[name] - at.repeat) * (at.answer_bytes - at.repeat) < 0;
  if (at.answer_bytes >= 0 && at.repeat >= 0) for (const name of ADDED_COLUMNS) if (lacks(name)) at[name] = -1;
  const known = Object.values(at);
  const others = [...names.keys()].filter((index) => names[index] !== '' && !known.includes(index));
  // Holds also for columns in reverse order, and keeps a row number in front from passing for a feature.
  const isFeature = (index: number): boolean => (index - at.case) * (index - at.status) < 0;
  return { names, at, features: others.filter(isFeature), measures: others.filter((index) => !isFeature(index)) };
}

/** A feature may be text such as `3,4` or `007`, which is no number as we or a spreadsheet spell one. */
const ownFeature: Notation = (column, cell) =>
  String(Number(cell)) === cell || /\dE[+-]\d\d/.test(cell) ? plainNotation(column, cell) : undefined;

/** Turns the rows under one header into results. */
class RowReader {
  readonly header: Header;
  private readonly notation: Notation;
  private readonly featureNotation: Notation;

  /** Our own files are read strictly. In others, the rows of `sample` show how numbers are spelt. */
  constructor(headerCells: string[], sample: string[][], delimiter: string) {
    this.header = readHeader(headerCells);
    const { at, features, measures } = this.header;
    const isOwn = ownTrailingColumns(headerCells.join(delimiter)) !== undefined;
    const numbers = (row: string[]): string[] =>
      [at.score, at.ms, at.cpu_ms, at.peak_mb, at.budget, ...features, ...measures].map((index) => row[index] ?? '');
    this.notation = isOwn ? plainNotation : localNotation(sample.flatMap(numbers), delimiter);
    this.featureNotation = isOwn ? ownFeature : this.notation;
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
    const score = status === 'ok' ? (this.number(cells, at.score) ?? this.empty('score')) : FAILED_SCORE;
    return {
      strategy: this.text(cells, at.strategy) ?? this.empty('strategy'),
      case: name,
      features: this.features(cells),
      status,
      score,
      exactScore: Math.abs(score) > Number.MAX_SAFE_INTEGER ? exactScoreOf(wholeDigits(cells[at.score])) : undefined,
      ms: this.number(cells, at.ms),
      cpuMs: this.number(cells, at.cpu_ms),
      peakMb: this.number(cells, at.peak_mb),
      isStarved: this.number(cells, at.starved) ? true : undefined,
      rngSeed: this.number(cells, at.rng_seed),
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

  private empty(column: KnownColumn): never {
    throw new InputError(`${column} is empty`);
  }

  private status(cells: string[]): Status | undefined {
    const cell = cells[this.header.at.status] ?? '';
    return cell === 'ok' ? 'ok' : STATUSES.find((status) => status === plainName(cell));
  }

  private text(cells: string[], index: number): string | undefined {
    const text = index < 0 ? '' : cells[index].trim();
    return text === '' ? undefined : unescapeCell(text);
  }

  private number(cells: string[], index: number): number | undefined {
    if (index < 0 || cells[index] === '') return undefined;
    const column = this.header.names[index];
    const value = this.notation(column, cells[index]);
    if (value === undefined ? NO_NUMBER.test(cells[index]) : Number.isFinite(value)) return value;
    throw new InputError(`${column} must be a number, as in 1234.5, got ${quote(cells[index].trim())}`);
  }

  private features(cells: string[]): Features {
    const features: Features = {};
    for (const index of this.header.features) {
      const name = this.header.names[index];
      const value = this.featureNotation(name, cells[index]) ?? this.text(cells, index);
      if (value !== undefined) features[name] = value;
    }
    return features;
  }

  /** Text among the measures, such as a column of a user's remarks, is passed over. */
  private measures(cells: string[]): Record<string, number> {
    const measures: Record<string, number> = {};
    for (const index of this.header.measures) {
      const name = this.header.names[index];
      const value = this.notation(name, cells[index]);
      if (value !== undefined) measures[name] = value;
    }
    return measures;
  }
}

function isHeader(cells: string[]): boolean {
  return cells.map(plainName).filter((name) => REQUIRED_COLUMNS.includes(name as KnownColumn)).length > 1;
}

/**
 * Calls `visit` with each result of a results.csv, in the file's order and in flat memory. It reads the file as
 * written, or as a spreadsheet saved it again, and throws an `InputError` with the line and the cause where it can't
 * be sure. A last row with no line end and too few cells is torn, and skipped. Text cells are trimmed.
 */
export async function readResults(file: string, visit: (result: Result) => void): Promise<void> {
  let reader: RowReader | undefined;
  for await (const { rows, line, delimiter, unended } of readRows(file, ['strategy'])) {
    let next = 0;
    if (reader === undefined) {
      if (rows.every(isBlank)) continue;
      next = Math.max(rows.findIndex(isHeader), 0) + 1;
      reader = atLine(file, line + next - 1, () => new RowReader(rows[next - 1], rows.slice(next), delimiter));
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
