import { formatDuration } from '../core/values.ts';
import { listed } from '../core/wording.ts';
import type { ResultSet } from './result-set.ts';

/** Says what, besides the strategies themselves, may have moved their scores. */
export function fairnessNotes({ strategies, limitMs }: ResultSet): string[] {
  const notes: string[] = [];
  const timed = strategies.filter(({ work }) => work === undefined);
  const hosts = [...new Set(timed.flatMap((one) => one.hosts))].sort();
  if (hosts.length > 1) {
    notes.push(`Timed results come from different hosts (${listed(hosts)}): a faster machine scores more.`);
  }
  const budgets = [...new Set(timed.flatMap(({ budget }) => budget ?? []))].sort((one, other) => one - other);
  if (budgets.length > 1) notes.push(`The budgets differ: ${listed(budgets.map(formatDuration))}.`);
  if (budgets.length > 0 && timed.length < strategies.length) {
    notes.push('Some strategies had a time budget and others a fixed amount of work.');
  }
  const over = timed.filter(({ budget }) => budget !== undefined && limitMs !== undefined && budget > limitMs);
  if (over.length > 0 && limitMs !== undefined) {
    notes.push(
      `Given more than the problem's limit of ${formatDuration(limitMs)}: ${listed(over.map(({ name }) => name))}.`,
    );
  }
  return notes;
}
