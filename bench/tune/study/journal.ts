// rounds.jsonl: every decision of a study, written before it is acted on. With results.csv it restores the study.
import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { within } from '../../core/text.ts';
import type { RoundPlan } from '../search/round.ts';
import type { StudyLimits } from '../settings.ts';

export interface Begun {
  /** The index of its class of cases. */
  class: number;
  plan: RoundPlan;
  /** The study's clock when it was planned. */
  atMs: number;
  /** Under a time limit, no case of it is begun after this. */
  untilMs?: number;
}

/** A round, the number of cases after which the latest round was cut short, or the limits of a study that got more. */
export type JournalEntry = Begun | { cutAt: number } | { limits: StudyLimits };

export interface Journal {
  /** What it held when it was opened. */
  past: readonly JournalEntry[];
  append(entry: JournalEntry): void;
}

export function openJournal(file: string): Journal {
  const bytes = existsSync(file) ? readFileSync(file) : Buffer.of();
  // A line without its end was torn by a kill, and nothing was played by it.
  const end = bytes.lastIndexOf('\n') + 1;
  if (end < bytes.length) truncateSync(file, end);
  const lines = new TextDecoder().decode(bytes.subarray(0, end)).split('\n');
  return {
    past: within(`${file} is damaged`, () =>
      lines.filter((line) => line.trim() !== '').map((line) => JSON.parse(line)),
    ),
    append: (entry) => appendFileSync(file, `${JSON.stringify(entry)}\n`, { flush: true }),
  };
}
