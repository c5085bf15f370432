// A coordinator's tasks that have no result yet, and the BullMQ job that each of them waits for.

import { hash } from 'node:crypto';
import type { PlayCall } from '../runner.ts';
import { specOf, type Task, type VariantSpec } from './messages.ts';

/** One BullMQ job. */
export interface PendingTask {
  id: string;
  task: Task;
  /** Each with the indices of its variants among the task's entries. */
  claims: { pending: PlayCall; indices: number[] }[];
  badResults: number;
}

const keyOfSpec = ({ version, budgetMs, work }: VariantSpec): string => `${version} ${budgetMs} ${work}`;
const keyOfCase = (task: Task): string => `${task.repeat} ${task.case.name}`;

/** The same for every coordinator of a run. BullMQ takes no id that is an integer. */
function idOf(task: Task): string {
  return `u${hash('sha1', JSON.stringify([keyOfCase(task), task.entries.map(keyOfSpec)]))}`;
}

/** Where `within` has each of the wanted entries, or undefined if it lacks one. Twins get an index each. */
function indicesOf(wanted: VariantSpec[], within: VariantSpec[]): number[] | undefined {
  const free: (string | undefined)[] = within.map(keyOfSpec);
  const indices = wanted.map((variantSpec) => {
    const index = free.indexOf(keyOfSpec(variantSpec));
    if (index >= 0) free[index] = undefined;
    return index;
  });
  return indices.includes(-1) ? undefined : indices;
}

export class PendingTasks {
  readonly byId = new Map<string, PendingTask>();
  /** The jobs of all tasks together. */
  jobs = 0;
  private readonly leftovers = new Map<string, Task[]>();

  /** Notes a task that an earlier coordinator left on the server. It serves any task whose variants it includes. */
  inherit(task: Task): void {
    this.leftovers.set(keyOfCase(task), [...(this.leftovers.get(keyOfCase(task)) ?? []), task]);
  }

  add(pending: PlayCall): PendingTask {
    const { case: source, repeat, variants } = pending.caseJobs;
    const wanted = { case: source, repeat, entries: variants.map(specOf) } as Task;
    const left = this.leftovers.get(keyOfCase(wanted))?.find(({ entries }) => indicesOf(wanted.entries, entries));
    const task = left ?? wanted;
    const id = idOf(task);
    const pendingTask = this.byId.get(id) ?? { id, task, claims: [], badResults: 0 };
    if (pendingTask.claims.length === 0) this.jobs += task.entries.length;
    pendingTask.claims.push({ pending, indices: indicesOf(wanted.entries, task.entries) as number[] });
    this.byId.set(id, pendingTask);
    return pendingTask;
  }

  remove({ id, task }: PendingTask): void {
    if (this.byId.delete(id)) this.jobs -= task.entries.length;
  }

  /** Removes all tasks, and returns their cases. */
  clear(): PlayCall[] {
    const tasks = [...this.byId.values()].flatMap(({ claims }) => claims.map(({ pending }) => pending));
    this.byId.clear();
    this.jobs = 0;
    return tasks;
  }
}
