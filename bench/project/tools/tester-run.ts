// A tester starts a script in place of the solver. The script is one word to the tester, whatever the solver's command
// holds. It keeps the solver's stderr apart from the tester's, where it could pass for a score, and it leaves two files
// whose times tell how long the solver itself ran.
import { closeSync, fstatSync, ftruncateSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { InputError } from '../../../problems/input-error.ts';
import type { Tester, TesterRun, ToolOutput, Verdict } from '../../../problems/problem.ts';
import { ScratchFolder } from '../../process/scratch-folder.ts';
import { shellWord } from '../../process/shell.ts';
import { placeholdersIn } from '../../process/template.ts';
import { type ExternalTools, NOT_STARTED } from './external-tools.ts';
import { printedScore, verdictOf } from './verdict.ts';

const KEPT_LOG_BYTES = 24 * 1024;
const TRIM_EVERY_MS = 50;
/** The shell reports a death by signal as this plus the signal's number. */
const SIGNALLED = 128;

/** A file that another process appends to without bound, of which only the end is kept. */
class LogFile {
  private readonly descriptor: number;
  private readonly timer = setInterval(() => this.trim(), TRIM_EVERY_MS).unref();
  private earlier = Buffer.alloc(0);

  constructor(path: string) {
    this.descriptor = openSync(path, 'r+');
  }

  close(): string {
    clearInterval(this.timer);
    const text = this.readEnd().toString();
    closeSync(this.descriptor);
    return text;
  }

  private readEnd(): Buffer<ArrayBuffer> {
    const { size } = fstatSync(this.descriptor);
    const end = Buffer.alloc(Math.min(size, KEPT_LOG_BYTES));
    readSync(this.descriptor, end, 0, end.length, size - end.length);
    return Buffer.concat([this.earlier, end]).subarray(-KEPT_LOG_BYTES);
  }

  private trim(): void {
    if (fstatSync(this.descriptor).size < 100 * KEPT_LOG_BYTES) return;
    this.earlier = this.readEnd();
    ftruncateSync(this.descriptor);
  }
}

/** Whether the solver failed by itself, and not because the tester had hung up on an invalid move. */
function isOwnFailure(exitCode: number): boolean {
  const { SIGPIPE, SIGKILL, SIGTERM } = constants.signals;
  const signal = exitCode - SIGNALLED;
  return NOT_STARTED.includes(exitCode) || (signal > 0 && ![SIGPIPE, SIGKILL, SIGTERM].includes(signal));
}

export function beginTesterRun(
  tools: ExternalTools,
  { solver, folder, caseText, seed }: Parameters<Tester['begin']>[0],
): TesterRun {
  const { tester = '', name } = tools.settings;
  if (seed === undefined && placeholdersIn(tester).includes('seed')) {
    throw new InputError(`the tester of ${name} takes a seed, so it can't play --cases: use --seeds`);
  }
  const place = new ScratchFolder(tester, tools.folder);
  const [log, started, ended] = ['log', 'started', 'ended'].map((file) => place.write(file, ''));
  // The subshell outlives a tester's kill of the script, and so still notes the solver's true end.
  const script = `#!/bin/sh
exec 2>>${shellWord(log)}
cd ${shellWord(folder)} || exit
: >${shellWord(ended)}
echo >${shellWord(started)}
(/bin/sh -c ${shellWord(solver)}; status=$?; echo $status >${shellWord(ended)}; exit $status)
exit $?
`;
  const files = { solver: place.write('solver', script, 0o700), case: place.write('case.txt', caseText) };
  const command = `cd ${shellWord(place.start)} || exit\n${tools.command('tester', { ...files, seed: String(seed) })}`;
  const logFile = new LogFile(log);
  let wasStarted = false;
  let exitCode: number | undefined;

  function end(): ReturnType<TesterRun['end']> {
    const status = readFileSync(ended, 'utf8');
    const start = statSync(started);
    wasStarted = start.size > 0;
    exitCode = status === '' ? undefined : Number(status);
    const ms = wasStarted ? (status === '' ? Date.now() : statSync(ended).mtimeMs) - start.mtimeMs : 0;
    const text = logFile.close();
    place.remove();
    tools.requireUnchanged('tester');
    return { ms: Math.max(0, ms), log: text, exitCode };
  }

  function verdict(output: ToolOutput): Verdict | undefined {
    if (!wasStarted) {
      throw output.exitCode === 0
        ? tools.fault('tester', 'never started {solver}', output)
        : tools.failure('tester', output);
    }
    if (exitCode && printedScore(tools.settings, 'tester', output) === undefined) return undefined;
    const said = verdictOf(tools, 'tester', output);
    return !said.valid && exitCode && isOwnFailure(exitCode) ? undefined : said;
  }

  return { command, end, verdict };
}
