import { resolve } from 'node:path';
import { InputError } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import type { Allowance } from '../../strategies/deadline.ts';
import { type ParamValues, resolveParams } from '../../strategies/params.ts';
import { shortHash } from '../core/hash.ts';
import { within } from '../core/text.ts';
import { parseDuration, parseWhole, splitList } from '../core/values.ts';
import { type Player, versioned } from '../core/variant.ts';
import { hashFiles } from './code/watch.ts';
import type { Contest } from './setup.ts';
import type { Entrant } from './strategies.ts';

const LAST_RNG_SEED = 2 ** 32 - 1;
const MOST_WORK = 100_000_000;
/** Under fixed work without a budget, a job counts as stuck after the problem's limit and this much time a unit. */
const STUCK_MS_PER_UNIT = 10;

export interface AllowanceRequest {
  /** As in `30s`; a batch takes a list, `1s,3s,10s`. Default: the problem's limit. */
  budget?: string;
  /** Fixed work in place of a clock; a batch takes a list. */
  work?: string | number;
}

/** One allowance for each listed budget or amount of work. */
export function parseAllowances(problem: Problem, { budget, work }: AllowanceRequest): Allowance[] {
  const listed = (text: string | number): string[] => (splitList(text).length > 0 ? splitList(text) : ['']);
  const budgets = budget === undefined ? [] : listed(budget).map((text) => parseDuration('--budget', text));
  if (work === undefined) return (budgets.length > 0 ? budgets : [problem.budgetMs]).map((budgetMs) => ({ budgetMs }));
  if (budgets.length > 1) throw new InputError('with --work, --budget is one time limit, not a list');
  return listed(work).map((text) => {
    const units = parseWhole('--work', text, 1, MOST_WORK);
    return { budgetMs: budgets[0] ?? problem.budgetMs + STUCK_MS_PER_UNIT * units, work: units };
  });
}

export function parseAllowance(problem: Problem, request: AllowanceRequest): Allowance {
  const [allowance, ...others] = parseAllowances(problem, request);
  if (others.length > 0) throw new InputError('only `run` takes a list of budgets');
  return allowance;
}

export function parseRngSeed(given: string | number = 0): number {
  return parseWhole('--rng-seed', given, 0, LAST_RNG_SEED);
}

/** A program takes any parameter that can be an environment variable. */
function checkedParams({ strategy }: Entrant, given: ParamValues): ParamValues {
  if (strategy !== undefined) return resolveParams(strategy.params, given);
  const bad = Object.keys(given).find((name) => !/^[A-Za-z_]\w*$/.test(name));
  if (bad !== undefined) throw new InputError(`"${bad}" can't be the name of an environment variable`);
  return Object.fromEntries(Object.entries(given).map(([name, value]) => [name, plainValue(value)]));
}

/** `X=2` as typed and the number 2 from a study are the same parameter, and so the same version. */
function plainValue(value: ParamValues[string]): ParamValues[string] {
  return typeof value === 'string' && String(Number(value)) === value && Number.isFinite(Number(value))
    ? Number(value)
    : value;
}

/** Checks an entrant's parameters and makes it a player. */
export function enter(contest: Contest, entrant: Entrant, allowance: Allowance): Player {
  return within(entrant.label, () => {
    const params = checkedParams(entrant, entrant.given);
    for (const preset of entrant.presets ?? []) checkedParams(entrant, preset.params);
    const watched = { ...entrant.watched };
    for (const [name, { kind }] of Object.entries(entrant.strategy?.params ?? {})) {
      if (kind !== 'file' || params[name] === '') continue;
      params[name] = resolve(String(params[name]));
      Object.assign(watched, hashFiles([params[name]]));
    }
    const code = shortHash(JSON.stringify([contest.record.code, entrant.code, Object.values(watched)]));
    const { label, source, presets } = entrant;
    return versioned({ label, source, params, presets, code, watched, ...allowance });
  });
}
