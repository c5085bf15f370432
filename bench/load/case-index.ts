import type { Features } from '../../problems/problem.ts';
import type { Result } from '../core/result.ts';
import type { CaseColumns } from '../stats/result-set.ts';

/** Indices that share a key, as a linked list for each key: an array for each would outweigh the results. */
class Chains {
  private readonly latest = new Map<string, number>();
  private readonly earlier = new Map<number, number>();

  add(key: string, index: number): void {
    const previous = this.latest.get(key);
    if (previous !== undefined) this.earlier.set(index, previous);
    this.latest.set(key, index);
  }

  find(key: string, fits: (index: number) => boolean): number | undefined {
    let index = this.latest.get(key);
    while (index !== undefined && !fits(index)) index = this.earlier.get(index);
    return index;
  }
}

/**
 * Decides which rows are about the same case. Two files' cases pair by the hash of their text where both have one,
 * and otherwise by name and features. Within a file, two seeds stay two cases even if they gave the same text.
 */
export class CaseIndex {
  private readonly columns: CaseColumns;
  private count = 0;
  private readonly byName = new Chains();
  /** Holds the cases of earlier files only. */
  private readonly byInput = new Chains();
  /** For each case of an earlier file, the name by which the current file knows it. */
  private localNames: (string | undefined)[] = [];
  /** The cases that the current file knows by another name, by hash and that name. */
  private readonly renamed = new Map<string, number>();

  /** `room` is how many cases the columns hold before they have to grow. */
  constructor(room: number) {
    this.columns = { name: new Array(room), input: new Array(room), features: {} };
  }

  startFile(): void {
    for (let index = this.localNames.length; index < this.count; index++) {
      const input = this.columns.input[index];
      if (input !== null) this.byInput.add(input, index);
    }
    this.localNames = new Array(this.count);
    this.renamed.clear();
  }

  /** The index of a result's case in `columns`, which gain whatever the result adds to what is known of it. */
  indexOf(result: Result): number {
    const index = this.findByName(result) ?? this.findByInput(result) ?? this.add(result.case);
    if (index < this.localNames.length) this.localNames[index] = result.case;
    const { name, input, features } = this.columns;
    input[index] ??= result.input ?? null;
    for (const feature in result.features) {
      if (!Object.hasOwn(features, feature)) features[feature] = new Array(name.length).fill(null);
      features[feature][index] ??= result.features[feature];
    }
    return index;
  }

  finish(): CaseColumns {
    const { name, input, features } = this.columns;
    for (const column of [name, input, ...Object.values(features)]) column.length = this.count;
    return this.columns;
  }

  private findByName({ case: name, input, features }: Result): number | undefined {
    return this.byName.find(name, (index) => {
      if ((this.localNames[index] ?? name) !== name) return false;
      const known = this.columns.input[index];
      return known !== null && input !== undefined ? known === input : this.agrees(index, features);
    });
  }

  private findByInput({ case: name, input }: Result): number | undefined {
    if (input === undefined || this.localNames.length === 0) return undefined;
    const key = `${input} ${name}`;
    const index = this.renamed.get(key) ?? this.byInput.find(input, (at) => this.localNames[at] === undefined);
    if (index !== undefined) this.renamed.set(key, index);
    return index;
  }

  /** A feature that either side lacks does not count: a failed job misses those that only the judge learns. */
  private agrees(index: number, features: Features): boolean {
    for (const feature in features) {
      const known = this.columns.features[feature]?.[index] ?? features[feature];
      if (!isSameValue(known, features[feature])) return false;
    }
    return true;
  }

  private add(name: string): number {
    const index = this.count++;
    this.byName.add(name, index);
    this.columns.name[index] = name;
    this.columns.input[index] = null;
    for (const feature in this.columns.features) this.columns.features[feature][index] = null;
    return index;
  }
}

/** A spreadsheet saves as few as nine or ten digits of a fraction. */
export function isSameValue(one: number | string, other: number | string): boolean {
  if (one === other || Object.is(one, other)) return true;
  if (typeof one !== 'number' || typeof other !== 'number') return false;
  return !(Number.isInteger(one) && Number.isInteger(other)) && Math.abs(one - other) <= 1e-8 * Math.abs(one);
}
