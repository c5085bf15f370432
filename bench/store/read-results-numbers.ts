import { InputError } from '../../problems/input-error.ts';

type Mark = '.' | ',';

const INTEGER = /^-?\d+$/;
const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const PLAIN_WITH_COMMA = /^-?\d+(,\d+)?$/;
/** Reads as a fraction and as thousands alike: 1,234 or 1.234. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
const WRITTEN_WITH: Record<Mark, RegExp> = {
  '.': /^[+-]?(\d+|[1-9]\d{0,2}([,'’\s]\d{3})+)(\.\d+)?(e[+-]?\d+)?$/i,
  ',': /^[+-]?(\d+|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d+)?(e[+-]?\d+)?$/i,
};
const WORD = /^[a-z]/i;
const SPREADSHEET_EXPONENT = /^-?(\d)[.,]?(\d*)E\+(\d+)$/;
const SPREADSHEET_DIGITS = 15;

/** Refuses a number such as 1.2E+11, from which a spreadsheet has cut digits. */
export function refuseRounded(column: string, cell: string): void {
  const match = cell.includes('E+') ? SPREADSHEET_EXPONENT.exec(cell) : null;
  if (match === null || match[2].length >= Math.min(Number(match[3]), SPREADSHEET_DIGITS - 1)) return;
  throw new InputError(
    `${column} is ${cell}: a spreadsheet has rounded it. Use the original file, or save the column with all its digits`,
  );
}

/** The decimal marks under which a cell is a number. */
function marksFitting(cell: string): Mark[] {
  return (['.', ','] as const).filter((mark) => WRITTEN_WITH[mark].test(cell));
}

/** Reads the numbers of one file, in the notation of whichever country it was saved in. */
export class NumberReader {
  /** The decimal marks that the file is seen to use. */
  private readonly marks = new Set<Mark>();
  /** Whether 1.234 is surely a fraction, which lets nearly every cell take the short way. */
  private readonly plain: boolean;
  /** The same for 1,234. */
  private readonly plainWithComma: boolean;

  /** `sample` holds cells of numeric columns, from which the decimal mark is told. */
  constructor(sample: readonly string[], delimiter: string) {
    for (const cell of sample) {
      const fitting = marksFitting(cell.trim());
      if (fitting.length === 1) this.marks.add(fitting[0]);
    }
    this.plain = !this.marks.has(',') && (delimiter === ',' || this.marks.has('.'));
    this.plainWithComma = this.marks.has(',') && !this.marks.has('.');
  }

  /** Undefined for a cell that is empty or holds other text. */
  read(column: string, cell: string): number | undefined {
    if (cell === '') return undefined;
    if (INTEGER.test(cell)) return Number(cell);
    if (this.plain && PLAIN.test(cell)) {
      refuseRounded(column, cell);
      return Number(cell);
    }
    if (this.plainWithComma && PLAIN_WITH_COMMA.test(cell)) return Number(cell.replace(',', '.'));
    return WORD.test(cell) ? undefined : this.readLocal(column, cell.trim().replace('\u2212', '-'));
  }

  private readLocal(column: string, cell: string): number | undefined {
    refuseRounded(column, cell);
    let [mark] = marksFitting(cell);
    if (mark === undefined) return undefined;
    if (AMBIGUOUS.test(cell) && !(this.plain && cell.includes('.'))) {
      if (this.marks.size !== 1) {
        throw new InputError(
          `${column} is ${cell}, which may be a fraction or thousands: save the file with decimal points, commas between cells and no thousands separators`,
        );
      }
      [mark] = this.marks;
    }
    return Number(cell.replace(mark === '.' ? /[,'’\s]/g : /[.'’\s]/g, '').replace(',', '.'));
  }
}
