import { InputError } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { resolveParams } from '../../strategies/params.ts';
import { registry } from '../../strategies/registry.ts';
import { within } from '../core/text.ts';
import type { Config, ProblemConfig } from './config.ts';
import { check, configSchema, problemSchema } from './schema.ts';
import { checkCommands, commandsSchema } from './tools/check-settings.ts';
import type { CommandProblem } from './tools/command-problem.ts';

function checkProblem(problem: Problem, place: string): void {
  const builtIn = registry.find((entry) => entry.problem.name === problem.name)?.problem;
  if (problem === builtIn) return;
  // A built-in problem may be given other limits; with other cases, its strategies could not play it.
  if (builtIn && builtIn.parse !== problem.parse) {
    throw new InputError(`${problem.name} is the name of a built-in problem: choose another`);
  }
  if ('commands' in problem) {
    const { commands } = problem as CommandProblem;
    check(commandsSchema, commands, place);
    within(problem.name, () => checkCommands(commands));
  } else check(builtIn ? problemSchema.loose() : problemSchema, problem, place);
}

function repeated(names: string[]): string | undefined {
  return names.find((name, index) => names.indexOf(name) < index);
}

function checkStrategies({ problem, strategies = [], programs = {} }: ProblemConfig): void {
  for (const { name, problem: solved, params } of strategies) {
    if (solved !== problem.name) throw new InputError(`the strategy ${name} solves ${solved}, not ${problem.name}`);
    if (problem.tester) throw new InputError(`a tester takes programs only, got the strategy ${name}`);
    within(`the defaults of ${name}`, () => resolveParams(params));
  }
  const builtIn = registry.find((entry) => entry.problem.name === problem.name)?.strategies ?? [];
  const twice = repeated([...[...builtIn, ...strategies].map(({ name }) => name), ...Object.keys(programs)]);
  if (twice !== undefined) throw new InputError(`two strategies or programs have the name "${twice}"`);
}

/** Throws the first fault of a config's default export. */
export function checkConfig(exported: unknown): void {
  if (!(exported instanceof Object && 'problems' in exported)) {
    throw new InputError('it must `export default defineConfig({ problems: [{ problem, ... }] })`');
  }
  const bare = [exported.problems].flat().findIndex((entry) => entry instanceof Object && 'better' in entry);
  if (bare >= 0) {
    throw new InputError(
      `problems[${bare}] must be { problem: defineProblem({ ... }) } or { problem: commandProblem({ ... }) }`,
    );
  }
  check(configSchema, exported, '');
  const entries = (exported as Config).problems;
  for (const [index, { problem }] of entries.entries()) checkProblem(problem, `problems[${index}].problem`);
  const twice = repeated(entries.map(({ problem }) => problem.name));
  if (twice !== undefined) throw new InputError(`two problems have the name "${twice}"`);
  for (const entry of entries) within(entry.problem.name, () => checkStrategies(entry));
}
