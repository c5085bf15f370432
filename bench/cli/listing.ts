import { describeRange } from '../../strategies/params.ts';
import type { Strategy } from '../../strategies/strategy.ts';
import { describeOption } from '../core/case-options.ts';
import { printableLines } from '../core/printable.ts';
import { formatDuration } from '../core/values.ts';
import { findSetup, loadSetups, type ProblemSetup } from '../project/setup.ts';

function about(text: string | undefined): string {
  return text ? `  ${text}` : '';
}

function strategyLines({ name, about: text, params }: Strategy, nameWidth: number): string[] {
  const rows = Object.entries(params).map(([key, param]) => ({
    setting: `${key}=${param.default}`,
    range: param.kind === 'integer' ? `${param.min} to ${param.max}` : describeRange(param),
    text: param.about,
  }));
  const widest = (cells: string[]): number => Math.max(...cells.map(({ length }) => length));
  const [settingWidth, rangeWidth] = [
    widest(rows.map(({ setting }) => setting)),
    widest(rows.map(({ range }) => range)),
  ];
  return [
    `  ${name.padEnd(nameWidth)}${about(text)}`,
    ...rows.map(
      ({ setting, range, text }) => `      ${setting.padEnd(settingWidth)}  ${range.padEnd(rangeWidth)}${about(text)}`,
    ),
  ];
}

function setupLines({ problem, strategies, programs }: ProblemSetup): string[] {
  const { name, about: text, better, budgetMs, memoryMb, options = {} } = problem;
  const names = [...strategies.map((strategy) => strategy.name), ...Object.keys(programs)];
  const width = Math.max(...names.map(({ length }) => length));
  return [
    `${name}${text ? `: ${text}` : ''}`,
    `  ${better} is better; ${formatDuration(budgetMs)} and ${memoryMb} MB a job`,
    ...Object.entries(options).map(([key, option]) => `  --${key} ${describeOption(option)}${about(option.about)}`),
    '',
    ...strategies.flatMap((strategy) => strategyLines(strategy, width)),
    ...Object.entries(programs).map(([label, command]) => `  ${label.padEnd(width)}  ${command}`),
  ];
}

/** The problems, or one of them, with their generators' flags and their strategies' parameters and defaults. */
export async function listing(problem?: string, config?: string): Promise<string> {
  const setups = problem === undefined ? await loadSetups(config) : [await findSetup(problem, config)];
  return printableLines(setups.map((setup) => setupLines(setup).join('\n')).join('\n\n')).replace(/ +$/gm, '');
}
