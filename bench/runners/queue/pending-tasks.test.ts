import { expect, test } from 'vitest';
import { seedCase } from '../../core/case.ts';
import { PendingTasks } from './pending-tasks.ts';

const variant = (version) => ({
  source: { kind: 'registered', name: 's' },
  params: {},
  watched: {},
  version,
  budgetMs: 9,
});
const pending = (seed, versions) => ({
  caseJobs: { case: seedCase(seed), repeat: 0, variants: [...versions].map(variant) },
});

test('a task has the same id in every coordinator, and shares its BullMQ job with an equal one', () => {
  const tasks = new PendingTasks();
  const { id } = tasks.add(pending(1, 'ab'));
  expect(new PendingTasks().add(pending(1, 'ab')).id).toBe(id);
  expect(tasks.add(pending(1, 'ab')).claims).toHaveLength(2);
  expect([pending(2, 'ab'), pending(1, 'ac')].map((other) => tasks.add(other).id)).not.toContain(id);
  expect(tasks.jobs).toBe(6);
});

test("an earlier coordinator's task serves a task that needs only some of its variants", () => {
  const left = new PendingTasks().add(pending(1, 'abbc'));
  const tasks = new PendingTasks();
  tasks.inherit(left.task);
  expect(tasks.add(pending(1, 'cbb'))).toMatchObject({ id: left.id, claims: [{ indices: [3, 1, 2] }] });
  expect(tasks.add(pending(1, 'ad')).id).not.toBe(left.id);
});
