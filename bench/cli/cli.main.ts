#!/usr/bin/env node
import yargs from 'yargs';
import packageJson from '../../package.json' with { type: 'json' };
import { EXIT_BAD_INPUT, EXIT_UNFINISHED, InputError, messageOf } from '../../problems/input-error.ts';
import { printableLines } from '../core/printable.ts';
import { bakeCommand } from './commands/bake.ts';
import { HISTORY_COMMANDS } from './commands/history.ts';
import { ONE_CASE_COMMANDS } from './commands/one-case.ts';
import { PAGE_COMMANDS } from './commands/pages.ts';
import { RESULTS_COMMANDS } from './commands/results.ts';
import { BATCH_COMMANDS } from './commands/run.ts';
import { STARTING_COMMANDS } from './commands/starting-files.ts';
import { TUNING_COMMANDS } from './commands/tune.ts';
import { workerCommand } from './commands/worker.ts';
import { declaredFlags } from './flags.ts';

const COMMANDS = {
  'Set up': STARTING_COMMANDS,
  'One case': ONE_CASE_COMMANDS,
  'Many cases': [...BATCH_COMMANDS, workerCommand],
  Tune: [...TUNING_COMMANDS, bakeCommand],
  'Read results': RESULTS_COMMANDS,
  'Versions and logs': HISTORY_COMMANDS,
  Pages: PAGE_COMMANDS,
};

/** How long a finished command may take to end by itself. */
const LINGER_MS = 1000;

/** Ends by force, once the output is written: a tester may hold stdin open, and users' code may have left timers. */
function exit(status?: number, lastWords = ''): void {
  process.stdout.write('', () => process.stderr.write(lastWords, () => process.exit(status ?? process.exitCode)));
}

// A reader that has seen enough, such as `head`, is no failure; nor may a closed terminal stop a run from cleaning up.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`stratbench: cannot write the output: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : EXIT_UNFINISHED);
});

const words = process.argv.slice(2);
const columns = Math.min(120, process.stdout.columns || 120);
const parser = yargs(words)
  .scriptName('stratbench')
  .parserConfiguration({
    'greedy-arrays': false,
    'dot-notation': false,
    'parse-numbers': false,
    'parse-positional-numbers': false,
  })
  .detectLocale(false)
  .command(Object.values(COMMANDS).flat())
  .demandCommand(1, 'name a command')
  .recommendCommands()
  .strict()
  .version(packageJson.version)
  .alias('h', 'help')
  .wrap(columns)
  .check((args) => {
    const { key, array } = declaredFlags(parser);
    const twice = Object.keys(key).find((name) => Array.isArray(args[name]) && !array.includes(name));
    return twice === undefined || `--${twice} is given more than once`;
  })
  .fail((message, error) => {
    throw message ? new InputError(`${message}\nSee stratbench --help, or stratbench <command> --help.`) : error;
  });

try {
  if (words.length === 1 && ['--help', '-h', 'help'].includes(words[0])) {
    console.log((await import('./overview.ts')).overview(COMMANDS, columns));
  } else await parser.parseAsync();
  setTimeout(exit, LINGER_MS).unref();
} catch (error) {
  const details = process.env.STRATBENCH_DEBUG && error instanceof Error ? error.stack : messageOf(error);
  exit(
    error instanceof InputError ? EXIT_BAD_INPUT : EXIT_UNFINISHED,
    `stratbench: ${printableLines(String(details))}\n`,
  );
}
