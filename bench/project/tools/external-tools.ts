import { ProblemFault } from '../../../problems/problem.ts';
import { MAX_CASE_BYTES, MB } from '../../core/text.ts';
import { type Nesting, runCommand } from '../../process/command.ts';
import type { PrivateFolder } from '../../process/private-folder.ts';
import { CANNOT_EXECUTE } from '../../process/shell.ts';
import type { TempFiles } from '../../process/temp-files.ts';
import { fillIn, type Placeholders } from '../../process/template.ts';
import { foldersOfToday, type ToolCode } from '../frozen/play.ts';
import { hiddenVariables } from '../frozen/variables.ts';
import { lastWords, type ToolOutput } from './output.ts';
import type { CommandSettings, Role } from './settings.ts';

export const TOOL_LIMIT_MS = 60_000;
/** The shell's statuses for a program that it can't execute or find. */
export const NOT_STARTED = [CANNOT_EXECUTE, 127];

/** The end of a command's stderr. */
export class ErrorText {
  private readonly parts: Buffer[] = [];
  private length = 0;

  readonly add = (bytes: Buffer): void => {
    this.parts.push(bytes);
    this.length += bytes.length;
    while (this.length > MAX_CASE_BYTES) this.length -= this.parts.shift()?.length ?? 0;
  };

  toString(): string {
    return Buffer.concat(this.parts).toString();
  }
}

/** A problem's tools: runs them in private folders, and words their failures. */
export class ExternalTools {
  readonly settings: CommandSettings;
  /** The config's. */
  readonly folder: string;
  readonly code?: ToolCode;
  /** Set once the tester has scored on stderr, and its stdout was the solver's own. */
  echoesSolver = false;
  private hidden?: string[];

  constructor(settings: CommandSettings, folder: string, code?: ToolCode) {
    this.settings = settings;
    this.folder = folder;
    this.code = code;
  }

  /** The inherited variables that the tools don't get. */
  get hiddenVariables(): string[] {
    this.hidden ??= hiddenVariables(this.code?.variables);
    return this.hidden;
  }

  inFolder<Value>(use: (place: PrivateFolder) => Value): Value {
    const { generator, judge, tester, visualizer } = this.settings;
    const commands = [generator, judge, tester, visualizer].flatMap((command) => command ?? []);
    const place = (this.code?.folders ?? foldersOfToday(this.folder, commands)).take();
    try {
      return use(place);
    } finally {
      place.release();
    }
  }

  /** The tool's command, ready for the shell. */
  command(role: Role, values: Placeholders, place: PrivateFolder): string {
    return fillIn(this.settings[role] ?? '', { ...values, folder: place.path });
  }

  /** Runs a tool within its limits. */
  run(
    role: Role,
    values: Placeholders,
    place: PrivateFolder,
    files: TempFiles,
    nesting?: Nesting,
  ): ToolOutput & { bytes: Buffer } {
    const { toolLimitMs = TOOL_LIMIT_MS } = this.settings;
    const errors = new ErrorText();
    const { stdout, exitCode, passed } = runCommand({
      command: this.command(role, values, place),
      folder: place.path,
      hidden: this.hiddenVariables,
      env: place.variables,
      files,
      nesting,
      // All commands of a problem share one shell.
      needsExactCpu: this.settings.scoredBy === 'cpuTime',
      limits: { ms: toolLimitMs, outputBytes: MAX_CASE_BYTES },
      onErrors: errors.add,
    });
    if (passed === 'ms') throw this.fault(role, `took more than its toolLimitMs of ${toolLimitMs}`);
    if (passed) throw this.fault(role, `printed more than the limit of ${MAX_CASE_BYTES / MB} MB`);
    return { bytes: stdout, stdout: stdout.toString(), stderr: errors.toString(), exitCode };
  }

  /** The error for a broken tool, with its command and the end of what it printed. */
  fault(role: Role | 'solver', cause: string, output?: ToolOutput, advice?: string): ProblemFault {
    const printed = output && (lastWords(output.stderr, 8) || lastWords(output.stdout, 8));
    const command = role !== 'solver' && `command: ${this.settings[role]}`;
    const lines = [`the ${role} ${cause}`, command, printed && `printed: ${printed}`, advice];
    return new ProblemFault(lines.filter(Boolean).join('\n  '));
  }

  /** The error for a tool that did not end with status 0. */
  failure(role: Role, output: ToolOutput, advice?: string): ProblemFault {
    const { exitCode } = output;
    if (exitCode === null) return this.fault(role, 'was ended by a signal', output);
    if (!NOT_STARTED.includes(exitCode)) return this.fault(role, `ended with exit status ${exitCode}`, output, advice);
    const where = `Paths start at ${this.folder}. If the config's build command makes it, \`stratbench run\` does that.`;
    return this.fault(role, "is missing, or can't be executed", output, where);
  }
}
