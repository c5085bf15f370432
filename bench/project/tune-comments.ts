// A program's parameters, as its source declares them: `heat = param("HEAT", 0.2)  # @tune 0.0..1.0`.
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Param, Params, ParamValues } from '../../strategies/params.ts';
import { within } from '../core/text.ts';
import { numberIn, plainValue } from '../core/values.ts';
import { parseParamSyntax, type TypedList, type TypedRange } from './param-syntax.ts';
import { ownFiles } from './program-files.ts';

/** A version's files by their paths within the project. */
type SourceFiles = ReadonlyMap<string, Uint8Array>;

const SOURCE_FILE =
  /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|inc|rs|java|kt|scala|cs|fs|go|py|pyx|rb|cr|jl|nim|d|zig|swift|dart|hs|ml|lua|pl|php|r|m|sh|bash|[cm]?[jt]s|f90|pas|lisp|clj)$/i;
const COMMENT = /(?:\/\/+|#+|--|;+|%|!|\/\*+|\(\*)\s*@tune(?![\w-])(.*?)(?:\*\/|\*\)|\s(?:\/\/|#)|$)/;
const ONLY_COMMENT = /^\s*(?:\/\/|#(?!\s*define\b)|--|;|%|!|\/?\*|\(\*|$)/;
const NAME = /(["'])([A-Za-z_]\w*)\1|\$\{([A-Za-z_]\w*):?[-=]/;
const LITERAL =
  /"([^"\\]*)"|'([^'\\]*)'|(?<![\w.])([-+]?(?:\d(?:[_']?\d)*(?:\.(?![a-df-z]{2})\d*)?|\.\d+)(?:e[-+]?\d+)?)(?:_?[fiu](?:\d+|size)|[dful]{0,3})(?!\w)|\b(true|false)\b/dgi;
/** The values that `--sweep NAME` tries, besides the default. */
const SWEEP_STEPS = 5;

/** One `@tune` comment. */
export interface Declaration {
  name: string;
  param: Param;
  file: string;
  /** Counted from 1. */
  line: number;
  /** The bytes of the file that spell the default, without quotes or a type's suffix. */
  span: [start: number, end: number];
}

/** One character a byte, so that offsets hold in any encoding. */
function bytewise(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

function decoded(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

/** Where the first literal after the name stands in the code. */
function defaultSpan(code: string, named: RegExpExecArray): Declaration['span'] {
  const from = named.index + named[0].length;
  if (named[3] !== undefined) return [from, from + code.slice(from).search(/\}|$/)];
  const rest = code.slice(from);
  const literal = [...rest.matchAll(LITERAL)].find((match) => (match[1] ?? match[2]) !== named[2]);
  const standsAlone =
    literal !== undefined &&
    /(?:^|[,(:=|?{]|\bor|\belse)\s*$/.test(rest.slice(0, literal.index)) &&
    !/^\s*,\s*[\w:.]+\(/.test(rest.slice(0, literal.index)) &&
    /^\s*(?:[,);}]|$)/.test(rest.slice(literal.index + literal[0].length));
  if (!standsAlone) throw new InputError(`the default of ${named[2]} must be a literal that follows its name`);
  const [start, end] = (literal.indices as RegExpIndicesArray).slice(1).find(Boolean) as [number, number];
  return [from + start, from + end];
}

function paramOf(name: string, domain: TypedRange | TypedList, literal: string): Param {
  const number = numberIn(literal.replace(/[_']/g, ''));
  if (domain.kind === 'choice') {
    const isTruth = /^(true|false)$/i.test(literal);
    const isSame = (item: string): boolean =>
      isTruth ? item.toLowerCase() === literal.toLowerCase() : number !== undefined && numberIn(item) === number;
    const value = domain.values.includes(literal) ? literal : domain.values.find(isSame);
    if (domain.values.length < 2) throw new InputError('@tune takes a range such as 0.0..1.0, or a list such as a,b,c');
    if (value === undefined) throw new InputError(`the default of ${name} must be in its list, got ${literal}`);
    return { ...domain, default: value };
  }
  if (number === undefined) throw new InputError(`the default of ${name} must be a number, got ${literal}`);
  // A default with a point shows that the variable is a real, however the range is spelt.
  return { ...domain, kind: literal.includes('.') ? 'real' : domain.kind, default: number };
}

function declarationsIn(file: string, text: string): Declaration[] {
  const declarations: Declaration[] = [];
  let line = 0;
  for (const { 1: content, index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const comment = content.includes('@tune') ? COMMENT.exec(content) : null;
    const code = content.slice(0, comment?.index);
    if (comment === null) continue;
    const bare = code.replace(/^\xEF\xBB\xBF/, '');
    // On a line of its own it is a mistake, unless it is prose.
    const isStray = bare.trim() === '' && /^\s*\S+?\s*(\.\.|,)\s*\S+\s*($|if\s)/.test(comment[1]);
    if (ONLY_COMMENT.test(bare) && !isStray) continue;
    within(`${file}:${line}`, () => {
      const named = NAME.exec(code);
      if (named === null)
        throw new InputError('@tune must follow a quoted name and a default on its line, as in param("HEAT", 0.2)');
      const name = named[2] ?? named[3];
      const [from, to] = defaultSpan(code, named);
      const { domain, start, when } = parseParamSyntax(name, decoded(comment[1]).trim());
      if (start !== undefined)
        throw new InputError(`the default of ${name} is in the code, so @tune takes no @${start}`);
      const param = { ...paramOf(name, domain, decoded(code.slice(from, to))), when };
      declarations.push({ name, param, file, line, span: [index + from, index + to] });
    });
  }
  return declarations;
}

/**
 * A program's own sources, one character a byte.
 *
 * @param commands The program's command, and then the one that builds it, if any.
 */
export function ownSources(sources: SourceFiles, [command, build]: readonly string[]): Map<string, string> {
  const code = [...sources].filter(([path]) => SOURCE_FILE.test(path));
  const texts = new Map(code.map(([path, bytes]) => [path, bytewise(bytes)]));
  return new Map(ownFiles(texts, command, build).map((path) => [path, texts.get(path) as string]));
}

/** The `@tune` comments of a program. A name may be declared more than once. */
export function findDeclarations(sources: SourceFiles, commands: readonly string[]): Declaration[] {
  // An irace scenario's runner has the parameters of its parameter file.
  if (commands[0].includes('{instance}')) return [];
  if (![...sources].some(([path, bytes]) => SOURCE_FILE.test(path) && bytewise(bytes).includes('@tune'))) return [];
  return [...ownSources(sources, commands)].flatMap(([path, text]) => declarationsIn(path, text));
}

/** The parameters that a program declares, or undefined if it declares none and so takes any. */
export function declaredParams(sources: SourceFiles, commands: readonly string[]): Params | undefined {
  const firsts = new Map<string, Declaration>();
  for (const declaration of findDeclarations(sources, commands)) {
    const { name, param, file, line } = declaration;
    const first = firsts.get(name) ?? declaration;
    if (JSON.stringify(first.param) !== JSON.stringify(param))
      throw new InputError(`${first.file}:${first.line} and ${file}:${line} declare ${name} differently`);
    firsts.set(name, first);
  }
  return firsts.size === 0 ? undefined : Object.fromEntries([...firsts].map(([name, { param }]) => [name, param]));
}

/** Checks the values that a program is given. Its ranges guide a study, so a number may lie outside. */
export function checkDeclared(declared: Params, given: ParamValues): ParamValues {
  const entries = Object.entries(given).map(([name, value]) => {
    if (!Object.hasOwn(declared, name)) throw unknownName('parameter', name, Object.keys(declared));
    const param = declared[name];
    if (param.kind === 'choice') {
      const isWord = numberIn(String(value)) === undefined || numberIn(param.default) === undefined;
      if (isWord && !param.values.includes(String(value)))
        throw new InputError(`${name} must be one of ${param.values.join(', ')}, got ${value}`);
      return [name, plainValue(String(value))];
    }
    const number = numberIn(String(value));
    if (number === undefined || (param.kind === 'integer' && !Number.isInteger(number)))
      throw new InputError(`${name} must be a ${param.kind === 'integer' ? 'whole ' : ''}number, got ${value}`);
    return [name, number];
  });
  return Object.fromEntries(entries);
}

/** Values that span a parameter's range or list, with its default among them. */
export function valuesToSweep(param: Param): string[] {
  if (param.kind === 'choice') return [...param.values];
  if (param.kind === 'flag') return ['false', 'true'];
  if (param.kind === 'file') return [];
  const { kind, min, max, log } = param;
  const values = Array.from({ length: SWEEP_STEPS }, (_, step) => {
    const share = step / (SWEEP_STEPS - 1);
    if (share === 0 || share === 1) return share === 0 ? min : max;
    const exact = log ? min * (max / min) ** share : min + (max - min) * share;
    if (kind === 'integer') return Math.round(exact);
    return Number(exact.toPrecision(log ? 3 : 12));
  });
  return [...new Set([...values, param.default])].sort((one, other) => one - other).map(String);
}
