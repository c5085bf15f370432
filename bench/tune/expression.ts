// Conditions on parameters, in the part of R's syntax that irace's files use. They are parsed, never run as code.
import { InputError } from '../../problems/input-error.ts';
import type { ParamValue } from '../../strategies/params.ts';
import { numberIn } from '../core/values.ts';

/** Undefined is R's NA: the value of an inactive parameter, and of whatever depends on one. */
type Scalar = ParamValue | undefined;
type ExpressionValue = Scalar | Scalar[];
export type Scope = (name: string) => Scalar;
type Evaluator = (scope: Scope) => ExpressionValue;

export interface ParamExpression {
  /** The parameters that it mentions. */
  names: string[];
  value: Evaluator;
}

const MAX_LENGTH = 10_000;
const MAX_SEQUENCE = 10_000;
const TOKEN =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?L?|[a-z_.][\w.]*|%[^%\s]*%|[=!<>]=|&&|\|\||<-|\S/gi;

const one = (value: ExpressionValue): Scalar => (Array.isArray(value) ? value[0] : value);
const numeric = (value: Scalar): number =>
  typeof value === 'boolean' ? Number(value) : (numberIn(`${value}`) ?? Number.NaN);
const truth = (value: Scalar): boolean | undefined => (value === undefined ? undefined : Boolean(numeric(value)));

/** irace keeps choices as text, so `"0"` equals 0. */
function equal(left: Scalar, right: Scalar): boolean {
  if (typeof left === typeof right) return left === right;
  return numeric(left) === numeric(right) || `${left}`.toLowerCase() === `${right}`.toLowerCase();
}

/** Texts that are no numbers go by the alphabet. */
function order(left: Scalar, right: Scalar): number {
  const [one, other] = [numeric(left), numeric(right)];
  return Number.isNaN(one) || Number.isNaN(other) ? `${left}`.localeCompare(`${right}`, 'en') : one - other;
}

type Operation = (left: ExpressionValue, right: ExpressionValue) => ExpressionValue;

function known(operate: (left: Scalar, right: Scalar) => ExpressionValue): Operation {
  return (left, right) =>
    one(left) === undefined || one(right) === undefined ? undefined : operate(one(left), one(right));
}

function onNumbers(operate: (left: number, right: number) => ExpressionValue): Operation {
  return known((left, right) => operate(numeric(left), numeric(right)));
}

/** `decisive` on either side settles it, even if the other is NA. */
function logical(decisive: boolean): Operation {
  return (left, right) => {
    const sides = [left, right].map((side) => truth(one(side)));
    return sides.includes(decisive) ? decisive : sides.includes(undefined) ? undefined : !decisive;
  };
}

function sequence(from: number, to: number): number[] {
  const length = Math.floor(Math.abs(to - from)) + 1;
  if (!(length <= MAX_SEQUENCE))
    throw new InputError(`a sequence has at most ${MAX_SEQUENCE} numbers, got ${from}:${to}`);
  return Array.from({ length }, (_, at) => from + Math.sign(to - from) * at);
}

/** R's operators, each with how tightly it binds. */
const [NOT, NEGATION, POWER] = [3, 9, 10];
const OPERATORS = new Map<string, [rank: number, operate: Operation]>([
  ['|', [1, logical(true)]],
  ['||', [1, logical(true)]],
  ['&', [2, logical(false)]],
  ['&&', [2, logical(false)]],
  ['==', [4, known(equal)]],
  ['!=', [4, known((left, right) => !equal(left, right))]],
  ['<', [4, known((left, right) => order(left, right) < 0)]],
  ['<=', [4, known((left, right) => order(left, right) <= 0)]],
  ['>', [4, known((left, right) => order(left, right) > 0)]],
  ['>=', [4, known((left, right) => order(left, right) >= 0)]],
  ['+', [5, onNumbers((left, right) => left + right)]],
  ['-', [5, onNumbers((left, right) => left - right)]],
  ['*', [6, onNumbers((left, right) => left * right)]],
  ['/', [6, onNumbers((left, right) => left / right)]],
  ['%in%', [7, (left, right) => (Array.isArray(right) ? right : [right]).some((item) => equal(one(left), item))]],
  ['%%', [7, onNumbers((left, right) => left - right * Math.floor(left / right))]],
  ['%/%', [7, onNumbers((left, right) => Math.floor(left / right))]],
  [':', [8, onNumbers(sequence)]],
  ['^', [POWER, onNumbers((left, right) => left ** right)]],
]);

type Builtin = (values: Scalar[]) => ExpressionValue;
const ofNumbers =
  (apply: (...numbers: number[]) => number): Builtin =>
  (values) =>
    values.includes(undefined) ? undefined : apply(...values.map(numeric));
const roundToEven = (value: number, digits = 0): number => {
  const scaled = value * 10 ** digits;
  return (Math.abs(scaled % 1) === 0.5 ? 2 * Math.round(scaled / 2) : Math.round(scaled)) / 10 ** digits;
};
const FUNCTIONS = new Map<string, Builtin>([
  ['c', (values) => values],
  ['is.na', ([value]) => value === undefined],
  ['paste0', (values) => values.join('')],
  ['paste', (values) => values.join(' ')],
  ['file.path', (values) => values.join('/')],
  ['as.character', ([value]) => (value === undefined ? undefined : `${value}`)],
  ['as.numeric', ofNumbers(Number)],
  ['as.integer', ofNumbers(Math.trunc)],
  ['ceiling', ofNumbers(Math.ceil)],
  ['round', ofNumbers(roundToEven)],
  ['log', ofNumbers((value, base = Math.E) => Math.log(value) / Math.log(base))],
  ...(['abs', 'min', 'max', 'floor', 'trunc', 'sqrt', 'exp', 'log2', 'log10'] as const).map(
    (name): [string, Builtin] => [name, ofNumbers(Math[name])],
  ),
]);
const CONSTANTS = new Map<string, Scalar>([
  ...Object.entries({ TRUE: true, FALSE: false, true: true, false: false }),
  ['NA', undefined],
]);

class ExpressionParser {
  readonly names = new Set<string>();
  private readonly tokens: string[];

  constructor(text: string) {
    this.tokens = [...(text.match(TOKEN) ?? [])];
  }

  whole(): Evaluator {
    const value = this.above(0);
    if (this.tokens.length > 0) throw new InputError(`unexpected ${this.tokens[0]}`);
    return value;
  }

  /** Reads on while the operators bind more tightly than `floor`. */
  private above(floor: number): Evaluator {
    let value = this.operand();
    for (let next = OPERATORS.get(this.tokens[0]); next && next[0] > floor; next = OPERATORS.get(this.tokens[0])) {
      const [rank, operate] = next;
      this.tokens.shift();
      const [left, right] = [value, this.above(rank === POWER ? NEGATION : rank)];
      value = (scope) => operate(left(scope), right(scope));
    }
    return value;
  }

  private operand(): Evaluator {
    const token = this.tokens.shift();
    if (token === undefined) throw new InputError('it ends too early');
    if (token === '(') return this.listUpToParenthesis(([value]) => value);
    if (token === '+') return this.above(NEGATION);
    if (token === '!' || token === '-') {
      const inner = this.above(token === '!' ? NOT : NEGATION);
      const apply = known((value) => (token === '!' ? !truth(value) : -numeric(value)));
      return (scope) => apply(inner(scope), 0);
    }
    const literal = /^["']./.test(token)
      ? token.slice(1, -1).replace(/\\(.)/g, '$1')
      : numberIn(token.replace(/L$/, ''));
    if (literal !== undefined || CONSTANTS.has(token)) return () => literal ?? CONSTANTS.get(token);
    if (!/^[a-z_.]/i.test(token)) throw new InputError(`unexpected ${token}`);
    if (this.skip('(')) {
      const apply = FUNCTIONS.get(token);
      if (apply === undefined) throw new InputError(`the function ${token} is not supported`);
      return this.listUpToParenthesis(apply);
    }
    this.names.add(token);
    return (scope) => scope(token);
  }

  private listUpToParenthesis(apply: Builtin): Evaluator {
    const items = [this.above(0)];
    while (this.skip(',')) items.push(this.above(0));
    if (!this.skip(')')) throw new InputError(`expected ), got ${this.tokens[0] ?? 'the end'}`);
    return (scope) => apply(([] as Scalar[]).concat(...items.map((item) => item(scope))));
  }

  private skip(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined;
  }
}

export function parseExpression(text: string): ParamExpression {
  if (text.length > MAX_LENGTH) throw new InputError(`an expression has at most ${MAX_LENGTH} characters`);
  const parser = new ExpressionParser(text);
  const value = parser.whole();
  return { names: [...parser.names], value };
}

/** As in irace, a condition that comes out as NA does not hold. */
export function holds({ value }: ParamExpression, scope: Scope): boolean {
  return truth(one(value(scope))) === true;
}
