import { Random } from '../problems/random.ts';
import { type Budget, Deadline } from './deadline.ts';
import { type ParamValues, resolveParams } from './params.ts';
import type { Context, Strategy } from './strategy.ts';

export interface PlayOptions extends Budget {
  params?: ParamValues;
  /** Seeds the strategy's randomness. Default 0. */
  rngSeed?: number;
  log?: (line: string) => void;
  trace?: (score: number) => void;
}

/** The context for one call of `solve`, given every parameter. Its clock is already running. */
export function startContext(options: PlayOptions): Context {
  return {
    params: { ...options.params },
    random: new Random('strategy', options.rngSeed ?? 0),
    log: options.log ?? (() => {}),
    trace: options.trace ?? (() => {}),
    deadline: new Deadline(options),
  };
}

/** The same, with the parameters checked and their defaults filled in. */
export function contextFor(strategy: Pick<Strategy, 'params'>, options: PlayOptions): Context {
  return startContext({ ...options, params: resolveParams(strategy.params, options.params) });
}
