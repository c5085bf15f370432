import type { ArgumentsCamelCase, Argv, CommandModule } from 'yargs';
import type { CaseOptions } from '../core/case-options.ts';

export function text(describe: string): { type: 'string'; requiresArg: true; describe: string } {
  return { type: 'string', requiresArg: true, describe };
}

/** A flag that may be given several times. */
export function texts(describe: string): ReturnType<typeof text> & { array: true } {
  return { ...text(describe), array: true };
}

export const PROBLEM = { type: 'string', demandOption: true, describe: 'See `stratbench list`' } as const;

export const CONFIG_FLAG = { config: text('Your own problems (default: ./stratbench.config.ts)') };

export const BUDGET_FLAGS = {
  budget: text("Time for each job, as in 250ms or 30s (default: the problem's limit)"),
  work: text('Fixed work in place of a clock: results repeat exactly'),
  'rng-seed': text("Seeds the strategies' randomness (default: 0)"),
};

export const SESSION_FLAGS = {
  threads: text('Jobs at once (default: one a physical core)'),
  queue: text('A redis:// URL, whose `stratbench worker`s play the jobs; `none` resumes a queued run here'),
};

/** The flags of `run` that `tune` takes too. */
export const COMMON_FLAGS = {
  seeds: text('Generated cases, as in 1-100,250, or a file of seeds (default: 1-10)'),
  cases: text('Case files in place of seeds: a folder, a list of files, or a pattern in quotes'),
  ...BUDGET_FLAGS,
  exec: texts('A program as a strategy: label=command'),
  repeats: text('Times that each case is played (default: 1)'),
  out: text('The folder for the results (default: a new one in ./runs)'),
  note: text('A remark to store with the run'),
  ...SESSION_FLAGS,
  ...CONFIG_FLAG,
};

/** What yargs knows of the flags of the running command. */
export function declaredFlags(yargs: Argv): { key: Record<string, boolean>; array: string[] } {
  return (yargs as unknown as { getOptions(): ReturnType<typeof declaredFlags> }).getOptions();
}

/** Collects undeclared flags, such as `--n 8..11`, as `caseOptions`. The problem checks them. */
export function withCaseOptions<Args>(yargs: Argv<Args>): Argv<Args & { caseOptions: CaseOptions }> {
  return yargs
    .strict(false)
    .strictCommands()
    .epilogue("A problem's generator has flags of its own, such as --n 8..11: see `stratbench list <problem>`.")
    .middleware((args) => {
      const plain = (name: string): string => name.replaceAll('-', '').toLowerCase();
      const known = new Set(['_', '$0', 'h', ...Object.keys(declaredFlags(yargs as Argv).key).map(plain)]);
      // yargs adds `fooBar` for `--foo-bar`, after it.
      const typed = Object.entries(args).filter(([name]) => !known.has(plain(name)) && known.add(plain(name)));
      Object.assign(args, { caseOptions: Object.fromEntries(typed.map(([name, value]) => [name, String(value)])) });
    }) as Argv<Args & { caseOptions: CaseOptions }>;
}

/**
 * Declares a command, with its arguments typed from `builder`. Every start loads every command's file, so `handler`
 * imports the code that does the work with `await import()`.
 */
export function defineCommand<Args>(command: {
  command: string;
  describe: string;
  builder(yargs: Argv): Argv<Args>;
  handler(args: ArgumentsCamelCase<Args>): Promise<void>;
}): CommandModule {
  return command as unknown as CommandModule;
}
