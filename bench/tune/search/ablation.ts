// The way from the defaults to a challenger, one change at a time.
import type { ParamValues } from '../../../strategies/params.ts';
import type { Search } from './search.ts';
import type { Surrogate } from './surrogate.ts';

/** The values that `to` sets and `from` does not have. */
export function changesBetween(from: ParamValues, to: ParamValues): ParamValues {
  return Object.fromEntries(Object.entries(to).filter(([name, value]) => from[name] !== value));
}

/**
 * The defaults, then up to `steps` settings that each take over the change that the model likes best, and then the
 * challenger. A parameter that a change makes active takes the challenger's value with it.
 */
export function ablationPath(
  { space, defaults }: Search,
  surrogate: Surrogate,
  to: ParamValues,
  steps: number,
): ParamValues[] {
  const path = [defaults.params];
  for (let from = defaults.params; path.length <= steps; path.push(from)) {
    const options = Object.entries(changesBetween(from, to))
      .filter(([name]) => name in from)
      .map(([name, value]) => space.active({ ...space.defaults, ...to, ...from, [name]: value }))
      .filter((params) => space.forbids(params) === undefined)
      .map((params) => ({ params, merit: surrogate.merit(space.pointOf(params)) }));
    if (options.length === 0) break;
    from = options.reduce((best, other) => (other.merit > best.merit ? other : best)).params;
    if (Object.keys(changesBetween(from, to)).length === 0) break;
  }
  return [...path, to];
}
