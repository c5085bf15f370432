import { replaceHash } from '../../page/address.ts';
import type { Clock } from './clock.ts';

/** Browsers refuse to rewrite the address much more often. */
const REWRITE_MS = 400;

/** Keeps the clock and the move in the page's address, as in `#1234`, equal. */
export function followAddress(clock: Clock): void {
  const linked = (): number => Number(/^#(\d+)$/.exec(location.hash)?.[1] ?? 0);
  let isResting = false;
  const rewrite = (): void => {
    if (isResting || linked() === clock.move) return;
    replaceHash(String(clock.move));
    isResting = true;
    setTimeout(() => {
      isResting = false;
      rewrite();
    }, REWRITE_MS);
  };
  addEventListener('hashchange', () => clock.seek(linked()));
  clock.seek(linked());
  clock.watch(rewrite);
}
