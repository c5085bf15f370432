import { counted, pValueText, whole } from '../core/wording.ts';
import { fewestCases } from './gap.ts';
import { LEVEL } from './interval.ts';
import { fewestRepeats } from './rank-sum.ts';

export interface Design {
  cases: number;
  strategies: number;
  /** Default 1. */
  repeats?: number;
  /** Set if only the pairs with one strategy are tested. */
  hasBaseline?: boolean;
}

/** How many pairs `compare` corrects for. The leader is picked by the scores that test it, so all pairs count. */
export function familyOf({ strategies, hasBaseline }: Pick<Design, 'strategies' | 'hasBaseline'>): number {
  return hasBaseline ? strategies - 1 : (strategies * (strategies - 1)) / 2;
}

/** Says so if no outcome of a run of this shape could show that a strategy is better, and what would. */
export function designWarning(design: Design): string | undefined {
  const { cases, strategies, repeats = 1, hasBaseline } = design;
  const family = familyOf(design);
  if (family < 1 || cases < 1) return undefined;
  const needed = fewestCases(LEVEL / family);
  const testsEachCase = repeats >= fewestRepeats(LEVEL / family / cases);
  if (cases >= needed || (cases === 1 && testsEachCase)) return undefined;
  const smallest = pValueText(Math.min(1, family * 2 ** (1 - cases)), 3);
  const withBaseline = fewestCases(LEVEL / (strategies - 1));
  const cheaper = !hasBaseline && withBaseline < needed ? `, or ${withBaseline} against one baseline` : '';
  const ofRepeats = testsEachCase ? ' Repeats add no cases, but `compare --per-case` tests each case over them.' : '';
  return (
    `With ${counted(cases, 'case')} and ${whole(strategies)} strategies no gap can reach significance: even if one wins every case, ` +
    `the ${family > 1 ? 'corrected ' : ''}p is ${smallest}. That takes ${needed} cases or more${cheaper}.${ofRepeats}`
  );
}
