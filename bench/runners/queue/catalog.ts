// What a worker can play. Names from the queue only choose among what its operator has put here: none of them is ever
// used as a path or a command.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf } from '../../../problems/input-error.ts';
import type { CaseChoice } from '../../../problems/problem.ts';
import { packageFile } from '../../../strategies/package-file.ts';
import type { ParamValues } from '../../../strategies/params.ts';
import { parseChoice } from '../../core/case-options.ts';
import type { RunContext } from '../../core/job.ts';
import { parseSeed } from '../../core/seeds.ts';
import { within } from '../../core/text.ts';
import { splitList } from '../../core/values.ts';
import type { Variant } from '../../core/variant.ts';
import { CODE_HASHES_FILE } from '../../project/code/built-in.ts';
import { type Snapshot, saveSnapshot } from '../../project/code/snapshot.ts';
import { hashFiles, Watch } from '../../project/code/watch.ts';
import { InPlaceGuard } from '../../project/frozen/in-place.ts';
import { build, findSetup, loadSetups, type ProblemSetup } from '../../project/setup.ts';
import { makeVariant, parsePrograms, type ResolvedStrategy, resolveStrategy } from '../../project/strategies.ts';
import type { CaseJobs } from '../runner.ts';
import { earlierVersions } from './earlier-versions.ts';
import { portableCodeOf, portableRulesOf, type RunSpec, type Task, type VariantSpec } from './messages.ts';

/** Variables that steer the shell, the loader, an interpreter or the workbench. */
const STEERING = new RegExp(
  '^(.*PATH|.*_OPTIONS|.*_OPTS|.*_PROXY|ENV|IFS|HOME|SHELL|SHELLOPTS|PS4|TMPDIR|ZDOTDIR|BASH.*|' +
    '(LD|DYLD|GLIBC|MALLOC|NPM|JAVA|JDK|DOTNET|CORECLR|LUA|GIT|OPENSSL|STRATBENCH)_.*|(PYTHON|PERL|RUBY).*|' +
    'NODE_(TLS|V8|EXTRA|COMPILE|DEBUG|REDIRECT|ICU|CHANNEL).*)$',
  'i',
);

/**
 * Throws unless every parameter is harmless or `allowed` by the worker's operator. No list of dangerous names is ever
 * complete, so the main guard is on the value: a number or a flag can hold neither code nor a useful path.
 */
function requireHarmless(params: ParamValues, allowed: readonly string[], env = process.env): void {
  for (const [name, value] of Object.entries(params)) {
    if (allowed.includes(name)) continue;
    let danger: string | undefined;
    if (STEERING.test(name) || Object.hasOwn(env, name)) danger = 'is a variable of the system';
    else if (typeof value === 'string' && !/^(-?\d*\.?\d+(e[-+]?\d+)?|true|false)$/i.test(value)) danger = 'holds text';
    if (danger) throw new Error(`the parameter ${name} ${danger}, which takes a worker started with --allow ${name}`);
  }
}

const SAME_FILES =
  ': it needs the same files in its project and no others, but for notes and what .stratbenchignore lists, ' +
  'and the same values of the variables that they name';

/** A study's variants are ever new, so only this many are remembered. */
const MAX_REMEMBERED = 2000;

/** What a worker's operator offers, besides the installation. */
export interface Offer {
  /** Default: stratbench.config.ts in the current folder, if there is one. */
  config?: string;
  /** Files, as `./mine.ts` or `study/best.json`. */
  strategies?: readonly string[];
  /** Programs, each as `label=command`. */
  exec?: readonly string[];
  /** Files that a `file` parameter may stand for. */
  data?: readonly string[];
  /** Parameters of programs that a run may set to anything. */
  allow?: readonly string[];
}

function checkedChoice({ problem }: ProblemSetup, { ranges, choices }: CaseChoice): CaseChoice {
  const typed = [
    ...Object.entries(ranges).map(([name, range]) => [name, range?.join('..')]),
    ...Object.entries(choices).map(([name, values]) => [name, values?.join()]),
  ];
  return parseChoice(problem, Object.fromEntries(typed));
}

function dataFiles({ data = [] }: Offer): Record<string, string> {
  return within('--data', () => hashFiles(data.map((file) => resolve(file))));
}

/** A worker's own code for one run. Its methods throw, with the reason, if that is not the coordinator's. */
export class RunCatalog {
  readonly guard: InPlaceGuard;
  private readonly setup: ProblemSetup;
  private readonly context: RunContext;
  private readonly resolvedStrategies: ResolvedStrategy[];
  private readonly data: Record<string, string>;
  private readonly allowed: string[];
  private readonly variants = new Map<string, Variant>();

  constructor(setup: ProblemSetup, context: RunContext, resolvedStrategies: ResolvedStrategy[], offer: Offer) {
    this.setup = setup;
    this.context = context;
    this.guard = new InPlaceGuard(context);
    this.resolvedStrategies = resolvedStrategies;
    this.data = dataFiles(offer);
    this.allowed = (offer.allow ?? []).flatMap(splitList);
  }

  caseJobsOf(task: Task): CaseJobs {
    if ('seed' in task.case) {
      const seed = parseSeed(this.setup.problem, task.case.name);
      if (Number(seed) !== task.case.seed) throw new Error(`the case ${seed} has another seed`);
    }
    const variants = task.entries.map((variantSpec) => this.variantOf(variantSpec));
    return { context: this.context, case: task.case, repeat: task.repeat, variants };
  }

  variantOf(variantSpec: VariantSpec): Variant {
    const key = JSON.stringify(variantSpec);
    if (this.variants.size > MAX_REMEMBERED) this.variants.clear();
    const variant = this.variants.get(key) ?? this.match(variantSpec);
    this.variants.set(key, variant);
    this.guard.add(variant);
    return variant;
  }

  private match(variantSpec: VariantSpec): Variant {
    const { kind, name, code } = variantSpec;
    const candidates = this.resolvedStrategies.filter(
      ({ source }) => source.kind === kind && (source.kind === 'file' || source.name === name),
    );
    if (candidates.length === 0) {
      const remedy = {
        registered: 'give it the same installation and config',
        file: 'name its copy of the file when you start it',
        program: `start it with --exec ${name}=COMMAND`,
      };
      throw new Error(`it does not have ${name}: ${remedy[kind]}`);
    }
    let [reason, failure]: unknown[] = [];
    for (const candidate of candidates) {
      try {
        const variant = this.variantAs(candidate, variantSpec);
        if (portableCodeOf(variant) === code) return Object.assign(variant, { capMs: variantSpec.capMs });
        const whose = kind === 'file' ? candidate.label : 'its own';
        reason ??= `its code for ${name} differs (the run has ${code}, ${whose} is ${portableCodeOf(variant)})${kind === 'program' ? SAME_FILES : ''}`;
      } catch (error) {
        failure ??= error;
      }
    }
    throw new Error(messageOf(reason ?? failure));
  }

  private variantAs(resolved: ResolvedStrategy, { params, presets, budgetMs, work }: VariantSpec): Variant {
    const given = this.localParams(resolved, params);
    const localPresets = presets?.map(({ when, params }) => ({ when, params: this.localParams(resolved, params) }));
    return makeVariant(this.setup, { ...resolved, given, presets: localPresets }, { budgetMs, work });
  }

  /** Puts this machine's files in place of their hashes. */
  private localParams({ label, strategy }: ResolvedStrategy, params: ParamValues): ParamValues {
    if (strategy === undefined) within(label, () => requireHarmless(params, this.allowed));
    const local = Object.entries(params).map(([name, value]) => {
      if (strategy?.params[name]?.kind !== 'file' || value === '') return [name, value];
      const file = Object.keys(this.data).find((path) => this.data[path] === value);
      if (file === undefined) throw new Error(`${label}: it has no copy of the file for ${name}: name one with --data`);
      return [name, file];
    });
    return Object.fromEntries(local);
  }
}

export class Catalog {
  private readonly offer: Offer;
  private readonly installed = hashFiles([packageFile(CODE_HASHES_FILE)]);
  private readonly watch = new Watch();
  private readonly saved = new Set<string>();
  /** By problem, the newest first. */
  private readonly played = new Map<string, ResolvedStrategy[]>();
  private readonly codeFolder = mkdtempSync(join(tmpdir(), 'stratbench-'));

  private constructor(offer: Offer) {
    this.offer = offer;
  }

  /** Runs the config's build commands, and throws an `InputError` if something on offer can't be loaded. */
  static async open(offer: Offer): Promise<Catalog> {
    const setups = await loadSetups(offer.config);
    const programs = parsePrograms(offer.exec);
    dataFiles(offer);
    for (const setup of setups) await build(setup, programs);
    for (const spec of offer.strategies ?? []) {
      await Promise.any(setups.map((setup) => resolveStrategy(setup, spec))).catch(({ errors }) => {
        throw errors[0];
      });
    }
    return new Catalog(offer);
  }

  /** The project is built and frozen anew for each run, so an edit needs no restart and disturbs no run. */
  async runCatalog(runSpec: RunSpec): Promise<RunCatalog> {
    this.requireUnchanged();
    const setup = await findSetup(runSpec.problem, this.offer.config);
    await build(setup, parsePrograms(this.offer.exec));
    const { record } = setup;
    const code = portableRulesOf(record);
    if (code !== runSpec.code) {
      const advice = record.tools ? SAME_FILES : '';
      throw new Error(`its code for ${record.name} differs (the run has ${runSpec.code}, its own is ${code})${advice}`);
    }
    if (record.memoryMb !== runSpec.memoryMb) {
      throw new Error(`its memoryMb for ${record.name} is ${record.memoryMb}, and the run has ${runSpec.memoryMb}`);
    }
    const offered = await this.resolvedStrategies(setup);
    const found = [...offered, ...(await earlierVersions(setup, offered, runSpec))];
    // What was frozen for earlier runs can still be played, as the baseline of a later one.
    const earlier = this.played.get(record.name) ?? [];
    const keyOf = ({ label, code, source }: ResolvedStrategy): string =>
      `${label} ${source.kind === 'program' ? source.tree : code}`;
    const isGone = (old: ResolvedStrategy): boolean => found.every((now) => keyOf(now) !== keyOf(old));
    const resolvedStrategies = [...found, ...earlier.filter(isGone)].slice(0, MAX_REMEMBERED);
    this.played.set(record.name, resolvedStrategies);
    for (const { snapshots } of [setup, ...found]) this.save(snapshots);
    const choice = checkedChoice(setup, runSpec.choice);
    const context = { problem: record, choice, rngSeed: runSpec.rngSeed, codeFolder: this.codeFolder };
    const runCatalog = new RunCatalog(setup, context, resolvedStrategies, this.offer);
    for (const variantSpec of runSpec.entries) runCatalog.variantOf(variantSpec);
    runCatalog.guard.check();
    return runCatalog;
  }

  /** Running supervisors keep the old code, whatever hash a new build claims. */
  requireUnchanged(): void {
    if (this.watch.changed(this.installed)) throw new Error('its stratbench was rebuilt meanwhile: restart it');
  }

  close(): void {
    rmSync(this.codeFolder, { recursive: true, force: true });
  }

  private async resolvedStrategies(setup: ProblemSetup): Promise<ResolvedStrategy[]> {
    const { strategies = [], exec } = this.offer;
    const named = [...setup.strategies.map(({ name }) => name), ...Object.keys(setup.programs), ...strategies];
    const found = await Promise.allSettled([
      ...named.map((spec) => resolveStrategy(setup, spec)),
      ...parsePrograms(exec).map((program) => resolveStrategy(setup, program.name, [program])),
    ]);
    // Those that fail are for other problems.
    return found.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
  }

  /** A snapshot that is there already is left alone, as a host may be reading it. */
  private save(snapshots: Snapshot[]): void {
    for (const snapshot of snapshots) {
      if (!this.saved.has(snapshot.id)) saveSnapshot(this.codeFolder, snapshot);
      this.saved.add(snapshot.id);
    }
  }
}
