// What a program learns of its job: by variables, and by the placeholders in its command.
import { basename } from 'node:path';
import type { ParamValues } from '../../strategies/params.ts';
import type { Variant } from '../core/variant.ts';
import type { Placeholders } from './template.ts';

/** A flag is 1 or 0. */
function asTexts(values: ParamValues): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, String(typeof value === 'boolean' ? Number(value) : value)]),
  );
}

export function programVariables(
  { budgetMs, work }: Variant,
  params: ParamValues,
  seed: number,
): Record<string, string> {
  const named = Object.fromEntries(Object.entries(params).filter(([name]) => /^[A-Za-z_]\w*$/.test(name)));
  return asTexts({ ...named, STRATBENCH_BUDGET_MS: budgetMs, STRATBENCH_WORK: work ?? '', STRATBENCH_SEED: seed });
}

export function programPlaceholders({ budgetMs, work }: Variant, params: ParamValues, seed: number): Placeholders {
  return { ...asTexts({ seed, budget: budgetMs / 1000, budgetMs, work: work ?? '' }), params: asTexts(params) };
}

/** A case keeps its file's name, by whose ending many solvers choose a reader. */
export function caseFileName(name: string): string {
  return /^\d+$/.test(name) ? 'case.txt' : basename(name).replace(/(?<=.)\.gz$/i, '');
}
