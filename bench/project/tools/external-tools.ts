import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { ProblemFault, type ToolOutput } from '../../../problems/problem.ts';
import { shortHash } from '../../core/hash.ts';
import { MAX_CASE_BYTES, MB } from '../../core/text.ts';
import { ProcessTree, TREE_VARIABLE } from '../../process/process-tree.ts';
import type { ScratchFolder } from '../../process/scratch-folder.ts';
import { fillIn, foldersEnteredBy, type Placeholders } from '../../process/template.ts';
import { filesNamedBy, hashFiles, Watch } from '../code/watch.ts';
import { lastWords } from './output.ts';
import type { CommandSettings, Role } from './settings.ts';

const TOOL_LIMIT_MS = 60_000;
const ROLES: readonly Role[] = ['generator', 'judge', 'tester'];
/** The shell's statuses for a program that it can't execute or find. */
export const NOT_STARTED = [126, 127];

function isFile(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}

/** A problem's tools where they lie: runs them, and knows the files that they consist of. */
export class ExternalTools {
  readonly settings: CommandSettings;
  readonly folder: string;
  private readonly watch = new Watch();
  private hashes: Partial<Record<Role, Record<string, string>>> = {};

  constructor(settings: CommandSettings, folder: string) {
    this.settings = settings;
    this.folder = folder;
  }

  /** Reads the tools' files anew, as a build may have changed them. Hashes all that decides cases and scores. */
  takeVersion(): string {
    this.hashes = {};
    const { better, score, invalid } = this.settings;
    const rules = [better, String(score), invalid?.score, invalid?.exitStatus, String(invalid?.pattern)];
    return shortHash(JSON.stringify([rules, ROLES.map((role) => this.versionOf(role))]));
  }

  versionOf(role: Role): string {
    return shortHash(JSON.stringify([this.settings[role], Object.values(this.hashesOf(role))]));
  }

  files(): string[] {
    return [...new Set(ROLES.flatMap((role) => Object.keys(this.hashesOf(role))))];
  }

  /** Call it after a tool has run, so that nothing from a changed one is kept. */
  requireUnchanged(role: Role): void {
    const file = this.watch.changed(this.hashesOf(role));
    if (file === undefined) return;
    throw new ProblemFault(`the ${role}'s file ${file} has changed: restore it and resume, or start a new run`);
  }

  /** The tool's command, ready for the shell. */
  command(role: Role, values: Placeholders): string {
    const missing = this.watchedFiles().find((path) => !isFile(path));
    if (missing !== undefined) throw new ProblemFault(`watch must list files, and there is no file ${missing}`);
    return fillIn(this.settings[role] ?? '', { ...values, folder: this.folder });
  }

  /** Runs a generator or a judge within its limits. */
  run(role: Role, values: Placeholders, place: ScratchFolder): ToolOutput {
    const { toolLimitMs = TOOL_LIMIT_MS } = this.settings;
    const tree = process.env[TREE_VARIABLE] ?? randomUUID();
    const { stdout, stderr, status, error } = spawnSync(this.command(role, values), {
      shell: true,
      cwd: place.start,
      env: { ...process.env, PWD: place.start, [TREE_VARIABLE]: tree },
      stdio: ['ignore', 'pipe', 'pipe'],
      encoding: 'utf8',
      timeout: toolLimitMs,
      killSignal: 'SIGKILL',
      maxBuffer: MAX_CASE_BYTES,
    });
    if (error) {
      new ProcessTree(tree).end(0);
      const causes: Record<string, string> = {
        ETIMEDOUT: `took more than its toolLimitMs of ${toolLimitMs}`,
        ENOBUFS: `printed more than the limit of ${MAX_CASE_BYTES / MB} MB`,
      };
      throw this.fault(role, causes[(error as NodeJS.ErrnoException).code ?? ''] ?? `can't start: ${error.message}`);
    }
    this.requireUnchanged(role);
    return { stdout, stderr, exitCode: status };
  }

  /** The error for a broken tool, with its command and the end of what it printed. */
  fault(role: Role, cause: string, output?: ToolOutput, advice?: string): ProblemFault {
    const printed = output && (lastWords(output.stderr, 8) || lastWords(output.stdout, 8));
    const lines = [`the ${role} ${cause}`, `command: ${this.settings[role]}`, printed && `printed: ${printed}`, advice];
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

  private watchedFiles(): string[] {
    return (this.settings.watch ?? []).map((path) => resolve(this.folder, path));
  }

  private filesOf(template: string | undefined): string[] {
    if (template === undefined) return [];
    const command = fillIn(template, { folder: this.folder });
    const named = foldersEnteredBy(command, this.folder).flatMap((folder) => filesNamedBy(command, folder));
    return [...named, ...this.watchedFiles().filter(isFile)];
  }

  private hashesOf(role: Role): Record<string, string> {
    this.hashes[role] ??= hashFiles(this.filesOf(this.settings[role]));
    return this.hashes[role];
  }
}
