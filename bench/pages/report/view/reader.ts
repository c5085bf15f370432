const STILL_MS = 2000;

let lastActive = Number.NEGATIVE_INFINITY;
for (const name of ['keydown', 'pointerdown', 'input', 'wheel', 'touchmove']) {
  addEventListener(name, () => (lastActive = performance.now()), { capture: true, passive: true });
}

/** Whether drawing the page anew would get in the reader's way. */
export function isReaderBusy(): boolean {
  const isMenuOpen = CSS.supports('selector(:open)') && document.querySelector('select:open') !== null;
  return performance.now() - lastActive < STILL_MS || isMenuOpen || getSelection()?.type === 'Range';
}
