// Who plays in a batch: the strategies as typed, each at every swept value and every budget.
import { InputError, unknownName } from '../../problems/input-error.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { loadCase } from '../core/case.ts';
import type { CaseSet } from '../core/case-set.ts';
import { splitAssignment, splitList } from '../core/values.ts';
import { keyOfPlayer, type Player } from '../core/variant.ts';
import type { Snapshot } from '../project/code/snapshot.ts';
import type { Contest } from '../project/setup.ts';
import { type Entrant, findEntrant, parsePrograms, parseSpec, withParams } from '../project/strategies.ts';
import { type AllowanceRequest, enter, parseAllowances } from '../project/variants.ts';

const MOST_PLAYERS = 1000;
/** Whether a strategy suits a run is judged on this many of its first cases. */
const SUITS_SAMPLE = 10_000;

export interface LineUpRequest extends AllowanceRequest {
  /** As on the command line: `beam`, `beam:width=200`, `./mine.ts`, `study/best.json`. */
  strategies?: readonly string[];
  /** Programs, each as `label=command`. */
  exec?: readonly string[];
  /** Parameters with the values to try, each as `width=100,200,400`. */
  sweep?: readonly string[];
}

function suits({ problem }: Contest, strategy: Strategy, cases: CaseSet): boolean {
  for (let index = 0; strategy.suits && index < Math.min(cases.count, SUITS_SAMPLE); index++) {
    if (!strategy.suits(loadCase(problem, cases.at(index), cases.choice).puzzle)) return false;
  }
  return true;
}

function everyone(contest: Contest, cases: CaseSet): string[] {
  const strategies = contest.strategies.filter((strategy) => suits(contest, strategy, cases));
  const names = [...strategies.map(({ name }) => name), ...Object.keys(contest.programs)];
  if (names.length > 0) return names;
  throw new InputError(
    `${contest.problem.name} has no strategy for these cases: name a file, or use --exec label=command`,
  );
}

function checkSize(count: number): void {
  if (count > MOST_PLAYERS) {
    throw new InputError(
      `a run takes at most ${MOST_PLAYERS} strategies, counting swept values and budgets; got ${count} or more`,
    );
  }
}

/** A sweep multiplies every program, and every strategy that has the parameter. */
function sweep(entrants: Entrant[], flag: string): Entrant[] {
  const [name, list] = splitAssignment(flag, '--sweep name=value,value,...');
  const values = splitList(list);
  if (values.length === 0) throw new InputError(`--sweep ${name} lists no values`);
  const takesIt = ({ strategy }: Entrant): boolean => strategy === undefined || Object.hasOwn(strategy.params, name);
  const swept = entrants.filter(takesIt).length;
  if (swept === 0) {
    throw unknownName('parameter', name, [
      ...new Set(entrants.flatMap(({ strategy }) => Object.keys(strategy?.params ?? {}))),
    ]);
  }
  checkSize(swept * values.length);
  return entrants.flatMap((entrant) => {
    if (!takesIt(entrant)) return [entrant];
    const typed = parseSpec(entrant.label).given;
    if (Object.hasOwn(typed, name)) throw new InputError(`${entrant.label} already sets ${name}, so it can't be swept`);
    const start = `${entrant.label}${Object.keys(typed).length > 0 ? ',' : ':'}${name}=`;
    return values.map((value) => ({ ...withParams(entrant, { [name]: value }), label: start + value }));
  });
}

export interface LineUp {
  players: Player[];
  snapshots: Snapshot[];
}

export async function lineUp(contest: Contest, cases: CaseSet, request: LineUpRequest): Promise<LineUp> {
  const allowances = parseAllowances(contest.problem, request);
  const programs = parsePrograms(request.exec);
  const typed = request.strategies ?? [];
  const clash = programs.find(
    ({ name }) => typed.includes(name) && contest.strategies.some((known) => known.name === name),
  );
  if (clash) throw new InputError(`"${clash.name}" is both a strategy and an --exec label: choose another label`);
  const unnamed = programs.filter(({ name }) => !typed.some((spec) => spec === name || spec.startsWith(`${name}:`)));
  const specs = [...typed, ...unnamed.map(({ name }) => name)];
  checkSize(specs.length);

  const found: Entrant[] = [];
  for (const spec of specs.length > 0 ? specs : everyone(contest, cases))
    found.push(await findEntrant(contest, spec, programs));
  const entrants = (request.sweep ?? []).reduce(sweep, found);
  checkSize(entrants.length * allowances.length);
  const players = entrants.flatMap((entrant) => allowances.map((allowance) => enter(contest, entrant, allowance)));
  return {
    players: [...new Map(players.map((player) => [keyOfPlayer(player), player])).values()],
    snapshots: found.flatMap(({ snapshots }) => snapshots),
  };
}
