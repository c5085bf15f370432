import { expect, test } from 'vitest';
import { seedCase } from '../../core/case.ts';
import { Tickets } from './pending-tasks.ts';

const player = (version) => ({
  source: { kind: 'registered', name: 's' },
  params: {},
  watched: {},
  version,
  budgetMs: 9,
});
const ticket = (seed, versions) => ({ unit: { case: seedCase(seed), repeat: 0, players: [...versions].map(player) } });

test('a unit has the same id in every sitting, and shares its order with an equal one', () => {
  const tickets = new Tickets();
  const { id } = tickets.add(ticket(1, 'ab'));
  expect(new Tickets().add(ticket(1, 'ab')).id).toBe(id);
  expect(tickets.add(ticket(1, 'ab')).claims).toHaveLength(2);
  expect([ticket(2, 'ab'), ticket(1, 'ac')].map((other) => tickets.add(other).id)).not.toContain(id);
  expect(tickets.jobs).toBe(6);
});

test("an earlier sitting's task serves a unit that needs only some of its players", () => {
  const left = new Tickets().add(ticket(1, 'abbc'));
  const tickets = new Tickets();
  tickets.inherit(left.task);
  expect(tickets.add(ticket(1, 'cbb'))).toMatchObject({ id: left.id, claims: [{ places: [3, 1, 2] }] });
  expect(tickets.add(ticket(1, 'ad')).id).not.toBe(left.id);
});
