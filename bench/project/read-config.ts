import { InputError } from '../../problems/input-error.ts';
import type { Problem } from '../../problems/problem.ts';
import { resolveParams } from '../../strategies/params.ts';
import { registry } from '../../strategies/registry.ts';
import { within } from '../core/text.ts';
import { placeholdersIn } from '../process/template.ts';
import { checkedProblem } from './checked-problem.ts';
import type { CommandSettings, Config, ProblemConfig, Role } from './config.ts';
import { check, commandsSchema, configSchema, problemSchema } from './schema.ts';
import { type CommandProblem, rulesOf } from './tools/command-problem.ts';
import { ExternalTools } from './tools/external-tools.ts';

/** A config's entry, checked and ready to play. */
export interface OwnProblem extends ProblemConfig {
  /** Set if the problem is made of commands. */
  tools?: ExternalTools;
}

/** For each command, the placeholders of which it needs one, and the others that it may have. */
const PLACEHOLDERS: Record<Role, { needs: string[]; takes: string[]; example: string }> = {
  generator: { needs: ['seed', 'seeds'], takes: ['folder'], example: './gen {seed}' },
  judge: { needs: ['answer'], takes: ['case', 'folder'], example: './vis {case} {answer}' },
  tester: { needs: ['solver'], takes: ['seed', 'case', 'folder'], example: './tester {solver}' },
};

function checkCommands(settings: CommandSettings): void {
  const { generator, writes, cases, judge, tester, firstWords } = settings;
  if (!judge === !tester) throw new InputError(`give either a judge or a tester, got ${judge ? 'both' : 'neither'}`);
  if (generator && cases) throw new InputError('give either a generator or a folder of cases, got both');
  if (writes && !generator) throw new InputError("`writes` is a generator's folder; name a ready one in `cases`");
  for (const [role, { needs, takes, example }] of Object.entries(PLACEHOLDERS)) {
    const command = settings[role as Role];
    if (command === undefined) continue;
    const used = placeholdersIn(command);
    const stray = used.find((name) => ![...needs, ...takes].includes(name));
    if (stray) throw new InputError(`the ${role} can't take {${stray}}, only {${[...needs, ...takes].join('}, {')}}`);
    if (!used.some((name) => needs.includes(name))) {
      throw new InputError(`the ${role} must hold {${needs.join('} or {')}}, as in '${example}'; got '${command}'`);
    }
  }
  if (firstWords?.length && !generator && !cases && placeholdersIn(tester ?? '').includes('seed')) {
    throw new InputError('firstWords needs the case, which only the tester sees: print [DATA] lines from the solver');
  }
}

function readProblem(problem: Problem, place: string, folder: string): Pick<OwnProblem, 'problem' | 'tools'> {
  const builtIn = registry.find((entry) => entry.problem.name === problem.name)?.problem;
  if (problem === builtIn) return { problem };
  // A built-in problem may be given other limits; with other cases, its strategies could not play it.
  if (builtIn && builtIn.parse !== problem.parse) {
    throw new InputError(`${problem.name} is the name of a built-in problem: choose another`);
  }
  if (!('commands' in problem)) {
    check(builtIn ? problemSchema.loose() : problemSchema, problem, place);
    return { problem: checkedProblem(problem) };
  }
  const { commands } = problem as CommandProblem;
  check(commandsSchema, commands, place);
  within(problem.name, () => checkCommands(commands));
  const tools = new ExternalTools(commands, folder);
  return { problem: { ...problem, ...rulesOf(tools) }, tools };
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

/** The problems of a config's default export. `folder` is where the config lies. */
export function readConfig(exported: unknown, folder: string): OwnProblem[] {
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
  const entries = (exported as Config).problems.map(
    (entry, index): OwnProblem => ({ ...entry, ...readProblem(entry.problem, `problems[${index}].problem`, folder) }),
  );
  const twice = repeated(entries.map(({ problem }) => problem.name));
  if (twice !== undefined) throw new InputError(`two problems have the name "${twice}"`);
  for (const entry of entries) within(entry.problem.name, () => checkStrategies(entry));
  return entries;
}
