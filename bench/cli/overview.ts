import wrapAnsi from 'wrap-ansi';
import type { CommandModule } from 'yargs';

/** The top-level help, which yargs can't group. */
export function overview(groups: Record<string, CommandModule[]>, columns: number): string {
  const nameOf = ({ command }: CommandModule): string => String(command).split(' ')[0];
  const width = Math.max(...Object.values(groups).flatMap((commands) => commands.map((one) => nameOf(one).length)));
  const line = (command: CommandModule): string => {
    const text = wrapAnsi(String(command.describe), Math.max(30, columns - width - 4));
    return `  ${nameOf(command).padEnd(width)}  ${text.replaceAll('\n', `\n${' '.repeat(width + 4)}`)}`;
  };
  return [
    'Run heuristics under a time budget, learn which is really better, and tune it.',
    ...Object.entries(groups).map(([title, commands]) => [`${title}:`, ...commands.map(line)].join('\n')),
    'stratbench <command> --help lists its flags, and stratbench --version gives the version.',
  ].join('\n\n');
}
