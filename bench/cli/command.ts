import type { ArgumentsCamelCase, Argv, CommandModule } from 'yargs';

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
