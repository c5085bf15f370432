// results.csv: one row for each study of the benchmark, ours and the peers'.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { toCsv } from '../../bench/core/csv.ts';
import { csvRecords } from '../../bench/store/read-csv.ts';
import { median } from '../../bench/tune/search/round.ts';

export const OURS = 'stratbench';
/** The budget of a study with capping, whose limit is the scenario's `maxTime`, or for us half of it. */
export const CAPPED = 'maxTime';
const COLUMNS = ['scenario', 'tuner', 'budget', 'repeat', 'gain', 'cpu_s'] as const;

export interface StudyRecord {
  scenario: string;
  tuner: string;
  /** The evaluations, or `CAPPED`. */
  budget: string;
  repeat: number;
  /** In percent of the defaults' mean cost on the test instances. Exactly 0 if it kept the defaults. */
  gain: number;
  /** The time that the study's jobs reported, where they report one. */
  cpu_s?: number;
}

export function readRecords(file: string): StudyRecord[] {
  return csvRecords(existsSync(file) ? readFileSync(file, 'utf8') : '').map(
    ({ scenario, tuner, budget, repeat, gain, cpu_s }) => ({
      ...{ scenario, tuner, budget, repeat: Number(repeat), gain: Number(gain) },
      cpu_s: cpu_s === '' ? undefined : Number(cpu_s),
    }),
  );
}

export function appendRecord(file: string, record: StudyRecord): void {
  if (!existsSync(file)) writeFileSync(file, toCsv([[...COLUMNS]]));
  appendFileSync(file, toCsv([COLUMNS.map((name) => record[name])]));
}

export function halfOf(budget: string): string {
  return budget === CAPPED ? CAPPED : String(Number(budget) / 2);
}

const medianGain = (records: readonly StudyRecord[]): number => median(records.map(({ gain }) => gain));

function cell(records: readonly StudyRecord[]): string {
  if (records.length === 0) return '';
  const least = Math.min(...records.map(({ gain }) => gain));
  const time = records[0].budget === CAPPED ? ` in ${median(records.map(({ cpu_s = 0 }) => cpu_s)).toFixed(1)} s` : '';
  return `${medianGain(records).toFixed(2)} (${least.toFixed(2)}; ${records.length})${time}`;
}

/** In Markdown: each tuner's median gain, with the least and the number of repeats. */
export function table(records: readonly StudyRecord[]): string {
  const theirs = records.filter(({ tuner }) => tuner !== OURS);
  const peers = [...new Set(theirs.map(({ tuner }) => tuner))];
  const settings = new Map(theirs.map((record) => [`${record.scenario} ${record.budget}`, record]));
  const rows = [...settings.values()].map(({ scenario, budget }) => {
    const of = (tuner: string, spent: string): StudyRecord[] =>
      records.filter((record) => record.scenario === scenario && record.tuner === tuner && record.budget === spent);
    const [ours, ...others] = [of(OURS, halfOf(budget)), ...peers.map((peer) => of(peer, budget))];
    const best = Math.max(...others.filter(({ length }) => length > 0).map(medianGain));
    const kept = `${ours.filter(({ gain }) => gain === 0).length} of ${ours.length}`;
    return [scenario, budget, cell(ours), kept, ...others.map(cell), medianGain(ours) >= best ? 'met' : 'missed'];
  });
  const header = ['Scenario', "Peers' budget", `${OURS}, with half`, 'Kept the defaults', ...peers, 'Target'];
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
