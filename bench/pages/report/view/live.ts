// A page on disk can't be told of changes, so while its run goes on it reloads, and puts the reader back in place.
import { currentPlace, returnTo } from './place.ts';
import { isReaderBusy } from './reader.ts';

const MIN_GAP_MS = 3000;
/** The page waits this many times as long as it took to draw, so that it takes little from timed jobs. */
const REST = 10;
const POLL_MS = 250;

/** Call it once the page is drawn. */
export function returnAfterReload(): void {
  if (history.state?.place === undefined) return;
  returnTo(history.state.place);
  history.replaceState(null, '');
}

/** Reloads once the reader has been still for a while, unless the tab is hidden or `isPaused`. */
export function keepReloading(isPaused: () => boolean): void {
  const gap = Math.max(MIN_GAP_MS, REST * performance.now());
  let due = performance.now() + gap;
  setInterval(() => {
    if (performance.now() < due || document.hidden || isPaused() || isReaderBusy()) return;
    due = performance.now() + gap;
    history.replaceState({ place: currentPlace() }, '');
    location.reload();
  }, POLL_MS);
}
