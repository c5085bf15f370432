// A page on disk can't be told of changes, so while its run goes on it reloads, and puts the reader back in place.
const MIN_GAP_MS = 3000;
/** The page waits this many times as long as it took to draw, so that it takes little from timed jobs. */
const REST = 10;
const POLL_MS = 250;
const ACTIVITY = ['keydown', 'pointerdown', 'input', 'scroll'];

/** Call it once the page is drawn. The browser restores the scrolling itself, as all is drawn before the page has loaded. */
export function restoreFocus(): void {
  const focused = document.getElementById(history.state ?? '');
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && focused.type === 'search') focused.selectionStart = focused.value.length;
}

function isReaderBusy(): boolean {
  const isMenuOpen = CSS.supports('selector(:open)') && document.querySelector('select:open') !== null;
  return isMenuOpen || getSelection()?.type === 'Range';
}

/** Reloads once the reader has been still for a while, unless the tab is hidden or `isPaused`. */
export function keepReloading(isPaused: () => boolean): void {
  const gap = Math.max(MIN_GAP_MS, REST * performance.now());
  let due = performance.now() + gap;
  const postpone = (): void => {
    due = Math.max(due, performance.now() + MIN_GAP_MS);
  };
  for (const name of ACTIVITY) addEventListener(name, postpone, { capture: true, passive: true });
  setInterval(() => {
    if (performance.now() < due || document.hidden || isPaused() || isReaderBusy()) return;
    due = performance.now() + gap;
    history.replaceState(document.activeElement?.id, '');
    location.reload();
  }, POLL_MS);
}
