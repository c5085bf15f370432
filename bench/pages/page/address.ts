/** Changes the address after its `#`, with no new step for Back. */
export function replaceHash(hash: string): void {
  try {
    history.replaceState(history.state, '', `#${hash}`);
  } catch {
    // A mail program's preview may forbid this. The page works without.
  }
}
