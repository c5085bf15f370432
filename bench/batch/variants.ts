// From the strategies, sweeps and budgets as typed to the variants of a batch.
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Params } from '../../strategies/params.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { loadCase } from '../core/case.ts';
import type { CaseSet } from '../core/case-set.ts';
import { splitAssignment, splitList } from '../core/values.ts';
import { keyOfVariant } from '../core/variant.ts';
import type { ProblemSetup } from '../project/setup.ts';
import {
  type BudgetRequest,
  makeVariant,
  parseBudgets,
  parsePrograms,
  parseSpec,
  type ResolvedStrategy,
  withParams,
} from '../project/strategies.ts';
import { valuesToSweep } from '../project/tune-comments.ts';
import type { Plan } from '../session/plan.ts';
import { resolveAny } from '../session/stored-strategy.ts';

const MAX_VARIANTS = 1000;
/** Whether a strategy suits a run is judged on this many of its first cases. */
const SUITS_SAMPLE = 10_000;

export interface VariantsRequest extends BudgetRequest {
  /** As on the command line: `beam`, `beam:width=200`, `./mine.ts`, `study/best.json`. */
  strategies?: readonly string[];
  /** Programs, each as `label=command`. */
  exec?: readonly string[];
  /** Parameters with the values to try, each as `width=100,200,400`. */
  sweep?: readonly string[];
}

function suits({ problem }: ProblemSetup, strategy: Strategy, cases: CaseSet): boolean {
  for (let index = 0; strategy.suits && index < Math.min(cases.count, SUITS_SAMPLE); index++) {
    if (!strategy.suits(loadCase(problem, cases.at(index), cases.choice).puzzle)) return false;
  }
  return true;
}

function everyone(setup: ProblemSetup, cases: CaseSet): string[] {
  const strategies = setup.strategies.filter((strategy) => suits(setup, strategy, cases));
  const names = [...strategies.map(({ name }) => name), ...Object.keys(setup.programs)];
  if (names.length > 0) return names;
  throw new InputError(
    `${setup.problem.name} has no strategy for these cases: name a file, or use --exec label=command`,
  );
}

function checkSize(count: number): void {
  if (count > MAX_VARIANTS) {
    throw new InputError(
      `a run takes at most ${MAX_VARIANTS} strategies, counting swept values and budgets; got ${count} or more`,
    );
  }
}

function declaredBy({ declared, strategy }: ResolvedStrategy): Params | undefined {
  return declared ?? strategy?.params;
}

/** A sweep multiplies all that have the parameter, and programs that declare none. A bare name spans its range. */
function sweep(resolvedStrategies: ResolvedStrategy[], flag: string): ResolvedStrategy[] {
  const [name, list] = flag.includes('=') ? splitAssignment(flag, '--sweep name=value,value,...') : [flag.trim()];
  const takesIt = (resolved: ResolvedStrategy): boolean => Object.hasOwn(declaredBy(resolved) ?? { [name]: 0 }, name);
  const takers = resolvedStrategies.filter(takesIt);
  if (takers.length === 0) {
    const names = resolvedStrategies.flatMap((resolved) => Object.keys(declaredBy(resolved) ?? {}));
    throw unknownName('parameter', name, [...new Set(names)]);
  }
  const param = takers.map((resolved) => declaredBy(resolved)?.[name]).find(Boolean);
  const values = list === undefined ? (param ? valuesToSweep(param) : []) : splitList(list);
  if (values.length === 0) throw new InputError(`--sweep ${name} lists no values: expected name=value,value,...`);
  checkSize(takers.length * values.length);
  return resolvedStrategies.flatMap((resolved) => {
    if (!takesIt(resolved)) return [resolved];
    const typed = parseSpec(resolved.label).given;
    if (Object.hasOwn(typed, name))
      throw new InputError(`${resolved.label} already sets ${name}, so it can't be swept`);
    const start = `${resolved.label}${Object.keys(typed).length > 0 ? ',' : ':'}${name}=`;
    return values.map((value) => ({ ...withParams(resolved, { [name]: value }), label: start + value }));
  });
}

export async function chooseVariants(
  setup: ProblemSetup,
  cases: CaseSet,
  request: VariantsRequest,
): Promise<Pick<Plan, 'variants' | 'snapshots'>> {
  const budgets = parseBudgets(setup.problem, request);
  const programs = parsePrograms(request.exec);
  const typed = request.strategies ?? [];
  const clash = programs.find(
    ({ name }) => typed.includes(name) && setup.strategies.some((known) => known.name === name),
  );
  if (clash) throw new InputError(`"${clash.name}" is both a strategy and an --exec label: choose another label`);
  const unnamed = programs.filter(({ name }) => !typed.some((spec) => spec === name || spec.startsWith(`${name}:`)));
  const specs = [...typed, ...unnamed.map(({ name }) => name)];
  checkSize(specs.length);

  const found: ResolvedStrategy[] = [];
  for (const spec of specs.length > 0 ? specs : everyone(setup, cases))
    found.push(await resolveAny(setup, spec, programs));
  const resolvedStrategies = (request.sweep ?? []).reduce(sweep, found);
  checkSize(resolvedStrategies.length * budgets.length);
  const variants = resolvedStrategies.flatMap((resolved) =>
    budgets.map((budget) => makeVariant(setup, resolved, budget)),
  );
  return {
    variants: [...new Map(variants.map((variant) => [keyOfVariant(variant), variant])).values()],
    snapshots: found.flatMap(({ snapshots }) => snapshots),
  };
}
