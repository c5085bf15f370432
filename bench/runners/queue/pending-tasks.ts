// A coordinator's units that have no result yet, and the BullMQ job that each of them waits for.
import { hash } from 'node:crypto';
import type { Player } from '../../core/variant.ts';
import type { Played } from '../../store/answers.ts';
import type { Unit } from '../runner.ts';
import { type Entry, entryOf, type Task } from './messages.ts';

export interface Ticket {
  unit: Unit;
  record(job: Played, player: Player): void;
  resolve(): void;
  reject(error: unknown): void;
}

/** One BullMQ job. */
export interface Order {
  id: string;
  task: Task;
  /** Each with the places of its players among the task's entries. */
  claims: { ticket: Ticket; places: number[] }[];
  badOutcomes: number;
}

const keyOfEntry = ({ version, budgetMs, work }: Entry): string => `${version} ${budgetMs} ${work}`;
const keyOfCase = (task: Task): string => `${task.repeat} ${task.case.name}`;

/** The same in every sitting of a run. BullMQ takes no id that is an integer. */
function idOf(task: Task): string {
  return `u${hash('sha1', JSON.stringify([keyOfCase(task), task.entries.map(keyOfEntry)]))}`;
}

/** Where `within` has each of the wanted entries, or undefined if it lacks one. Twins get a place each. */
function placesOf(wanted: Entry[], within: Entry[]): number[] | undefined {
  const free: (string | undefined)[] = within.map(keyOfEntry);
  const places = wanted.map((entry) => {
    const place = free.indexOf(keyOfEntry(entry));
    if (place >= 0) free[place] = undefined;
    return place;
  });
  return places.includes(-1) ? undefined : places;
}

export class Tickets {
  readonly orders = new Map<string, Order>();
  /** The jobs of all orders together. */
  jobs = 0;
  private readonly leftovers = new Map<string, Task[]>();

  /** Notes a task that an earlier sitting left on the server. It serves any unit whose players it includes. */
  inherit(task: Task): void {
    this.leftovers.set(keyOfCase(task), [...(this.leftovers.get(keyOfCase(task)) ?? []), task]);
  }

  add(ticket: Ticket): Order {
    const { case: source, repeat, players } = ticket.unit;
    const wanted = { case: source, repeat, entries: players.map(entryOf) } as Task;
    const left = this.leftovers.get(keyOfCase(wanted))?.find(({ entries }) => placesOf(wanted.entries, entries));
    const task = left ?? wanted;
    const id = idOf(task);
    const order = this.orders.get(id) ?? { id, task, claims: [], badOutcomes: 0 };
    if (order.claims.length === 0) this.jobs += task.entries.length;
    order.claims.push({ ticket, places: placesOf(wanted.entries, task.entries) as number[] });
    this.orders.set(id, order);
    return order;
  }

  remove({ id, task }: Order): void {
    if (this.orders.delete(id)) this.jobs -= task.entries.length;
  }

  /** Removes all orders, and returns their tickets. */
  clear(): Ticket[] {
    const tickets = [...this.orders.values()].flatMap(({ claims }) => claims.map(({ ticket }) => ticket));
    this.orders.clear();
    this.jobs = 0;
    return tickets;
  }
}
