import { counted, whole } from '../../../core/wording.ts';
import { type Child, element } from '../../page/element.ts';
import type { RunProgress } from '../contents.ts';

/** A run's state, and its jobs done of those planned, after `name`. */
export function progressLine({ state, done, planned }: RunProgress, name?: Child): HTMLElement {
  const isShort = state !== 'finished' && planned !== undefined;
  return element(
    'div',
    { class: `progress ${state}` },
    name !== undefined && element('strong', {}, name),
    state !== 'finished' && element('span', { class: 'badge' }, state === 'stopped' ? 'unfinished' : state),
    isShort && element('progress', { max: planned, value: done, 'aria-label': 'Jobs done' }),
    element('span', {}, isShort ? `${whole(done)} of ${counted(planned, 'job')}` : counted(done, 'job')),
  );
}
