import type { Child } from '../../page/element.ts';
import type { Contents } from '../contents.ts';
import { batchView } from './batch.ts';
import { studyView } from './study.ts';

/** All that a report shows, between its heading and its foot. */
export function contentsView(contents: Contents): Child[] {
  const studies = contents.studies.flatMap((study, index) => studyView(study, index, contents));
  return [...studies, ...(contents.set ? batchView(contents.set, contents) : [])];
}

/** A link to a case leads to its row in the table. */
export function showOpenedCase(): void {
  queueMicrotask(() => document.querySelector('.opened')?.scrollIntoView({ block: 'center' }));
}
