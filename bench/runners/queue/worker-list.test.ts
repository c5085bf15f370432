import { expect, test } from 'vitest';
import { SILENT } from '../../core/reporter.ts';
import { WorkerList } from './worker-list.ts';

const worker = (id, own = {}) => ({ id, host: id, threads: 4, isDecided: true, ...own });
const REFUSING = worker('r', { refusal: 'no' });

/** How many beats pass, each with these reports, until the roster gives the run up. */
function beatsUntilEnd(workerList, reports) {
  for (let beats = 0; beats < 1000; beats++) {
    for (const report of reports) workerList.hear(report);
    if (workerList.beat()) return beats;
  }
  return Number.POSITIVE_INFINITY;
}

test('a run is given up only if all workers refuse, and later if one that played it has gone', () => {
  const fresh = () => new WorkerList(SILENT, 'redis://box');
  for (const reports of [[], [REFUSING, worker('a')], [REFUSING, worker('a', { isDecided: false })]]) {
    expect(beatsUntilEnd(fresh(), reports)).toBe(Number.POSITIVE_INFINITY);
  }
  expect(beatsUntilEnd(fresh(), [REFUSING])).toBe(10);
  const left = fresh();
  left.hear(worker('a'));
  left.hear(worker('a', { threads: 0 }));
  expect(beatsUntilEnd(left, [REFUSING])).toBe(120);
});

test('only the threads of workers that play count', () => {
  const workerList = new WorkerList(SILENT, 'redis://box');
  for (const report of [worker('a'), worker('b'), REFUSING]) workerList.hear(report);
  expect(workerList).toMatchObject({ workers: 2, threads: 8 });
  beatsUntilEnd(workerList, [worker('a')]);
  expect(workerList).toMatchObject({ workers: 1, threads: 4 });
});
