import { Random } from '../problems/random.ts';
import { type Allowance, Deadline } from './deadline.ts';
import { type ParamValues, resolveParams } from './params.ts';
import type { Context, Strategy } from './strategy.ts';

export interface PlayOptions extends Allowance {
  params?: ParamValues;
  /** Seeds the strategy's randomness. Default 0. */
  rngSeed?: number;
  log?: (line: string) => void;
}

/** The context for one call of `strategy.solve`. Its clock is already running. */
export function contextFor(strategy: Pick<Strategy, 'params'>, options: PlayOptions): Context {
  return {
    params: resolveParams(strategy.params, options.params),
    random: new Random('strategy', options.rngSeed ?? 0),
    log: options.log ?? (() => {}),
    deadline: new Deadline(options),
  };
}
