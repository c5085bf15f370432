// What a worker can play. Names from the queue only choose among what its operator has put here: none of them is ever
// used as a path or a command.
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf } from '../../../problems/input-error.ts';
import type { CaseChoice } from '../../../problems/problem.ts';
import { packageFile } from '../../../strategies/package-file.ts';
import type { ParamValues } from '../../../strategies/params.ts';
import { parseChoice } from '../../core/case-options.ts';
import { parseSeed } from '../../core/case-set.ts';
import { within } from '../../core/text.ts';
import { splitList } from '../../core/values.ts';
import type { Player } from '../../core/variant.ts';
import { type Snapshot, saveSnapshot } from '../../project/code/snapshot.ts';
import { hashFiles, Watch } from '../../project/code/watch.ts';
import { build, type Contest, findContest, loadContests } from '../../project/setup.ts';
import { type Entrant, findEntrant, parsePrograms } from '../../project/strategies.ts';
import { enter } from '../../project/variants.ts';
import type { Stage, Unit } from '../runner.ts';
import type { Entry, Posting, Task } from './messages.ts';
import { requireHarmless } from './program-params.ts';

/** A study's players are ever new, so only this many are remembered. */
const MOST_REMEMBERED = 2000;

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

function checkedChoice({ problem }: Contest, { ranges, choices }: CaseChoice): CaseChoice {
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
export class Cast {
  private readonly contest: Contest;
  private readonly stage: Stage;
  private readonly entrants: Entrant[];
  private readonly data: Record<string, string>;
  private readonly allowed: string[];
  private readonly players = new Map<string, Player>();

  constructor(contest: Contest, stage: Stage, entrants: Entrant[], offer: Offer) {
    this.contest = contest;
    this.stage = stage;
    this.entrants = entrants;
    this.data = dataFiles(offer);
    this.allowed = (offer.allow ?? []).flatMap(splitList);
  }

  unitOf(task: Task): Unit {
    if ('seed' in task.case) parseSeed(this.contest.problem, task.case.seed);
    const players = task.entries.map((entry) => this.playerOf(entry));
    return { stage: this.stage, case: task.case, repeat: task.repeat, players };
  }

  playerOf(entry: Entry): Player {
    const key = JSON.stringify(entry);
    if (this.players.size > MOST_REMEMBERED) this.players.clear();
    const player = this.players.get(key) ?? this.match(entry);
    this.players.set(key, player);
    return player;
  }

  private match(entry: Entry): Player {
    const { kind, name, code } = entry;
    const candidates = this.entrants.filter(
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
    let reason: unknown;
    for (const candidate of candidates) {
      try {
        const player = this.enterAs(candidate, entry);
        if (player.code === code) return player;
        const whose = kind === 'file' ? candidate.label : 'its own';
        reason = `its code for ${name} differs (the run has ${code}, ${whose} is ${player.code})`;
      } catch (error) {
        reason ??= error;
      }
    }
    throw new Error(messageOf(reason));
  }

  private enterAs(entrant: Entrant, { params, presets, budgetMs, work }: Entry): Player {
    const given = this.localParams(entrant, params);
    const localPresets = presets?.map(({ when, params }) => ({ when, params: this.localParams(entrant, params) }));
    return enter(this.contest, { ...entrant, given, presets: localPresets }, { budgetMs, work });
  }

  /** Puts this machine's files in place of their hashes. */
  private localParams({ label, strategy }: Entrant, params: ParamValues): ParamValues {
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

export class Repertoire {
  private readonly offer: Offer;
  private readonly installed = hashFiles([packageFile('dist/code-hashes.json')]);
  private readonly watch = new Watch();
  private readonly codeFolder = mkdtempSync(join(tmpdir(), 'stratbench-'));

  private constructor(offer: Offer) {
    this.offer = offer;
  }

  /** Runs the config's build commands, and throws an `InputError` if something on offer can't be loaded. */
  static async open(offer: Offer): Promise<Repertoire> {
    const contests = await loadContests(offer.config);
    parsePrograms(offer.exec);
    dataFiles(offer);
    for (const contest of contests) build(contest);
    for (const spec of offer.strategies ?? []) {
      await Promise.any(contests.map((contest) => findEntrant(contest, spec))).catch(({ errors }) => {
        throw errors[0];
      });
    }
    return new Repertoire(offer);
  }

  /** The config and the files are read anew for each run, so an edit needs no restart. */
  async cast(posting: Posting): Promise<Cast> {
    this.requireUnchanged([]);
    const contest = await findContest(posting.problem, this.offer.config);
    const { record } = contest;
    if (record.code !== posting.code) {
      throw new Error(`its code for ${record.name} differs (the run has ${posting.code}, its own is ${record.code})`);
    }
    const entrants = await this.entrants(contest);
    for (const { snapshots } of [contest, ...entrants]) this.save(snapshots);
    const choice = checkedChoice(contest, posting.choice);
    const stage = { problem: record, choice, rngSeed: posting.rngSeed, codeFolder: this.codeFolder };
    const cast = new Cast(contest, stage, entrants, this.offer);
    for (const entry of posting.entries) cast.playerOf(entry);
    return cast;
  }

  /** Throws if the code that these players were checked by is no longer the code on disk. */
  requireUnchanged(players: readonly Player[]): void {
    // Hosts that are running keep the old code, whatever hash the new build claims.
    if (this.watch.changed(this.installed)) throw new Error('its stratbench was rebuilt meanwhile: restart it');
    for (const { watched } of players) {
      const file = this.watch.changed(watched);
      if (file !== undefined) throw new Error(`${file} has changed since it joined the run`);
    }
  }

  close(): void {
    rmSync(this.codeFolder, { recursive: true, force: true });
  }

  private async entrants(contest: Contest): Promise<Entrant[]> {
    const { strategies = [], exec } = this.offer;
    const named = [...contest.strategies.map(({ name }) => name), ...Object.keys(contest.programs), ...strategies];
    const found = await Promise.allSettled([
      ...named.map((spec) => findEntrant(contest, spec)),
      ...parsePrograms(exec).map((program) => findEntrant(contest, program.name, [program])),
    ]);
    // Those that fail are for other problems.
    return found.flatMap((one) => (one.status === 'fulfilled' ? [one.value] : []));
  }

  /** A snapshot that is there already is left alone, as a host may be reading it. */
  private save(snapshots: Snapshot[]): void {
    for (const snapshot of snapshots) {
      if (!existsSync(join(this.codeFolder, snapshot.id))) saveSnapshot(this.codeFolder, snapshot);
    }
  }
}
