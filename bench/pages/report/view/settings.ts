// What the reader has chosen. It lives in the address's fragment, so a reload or a link brings the same view back.
const chosen = new URLSearchParams(location.hash.slice(1));

export function setting(key: string): string | undefined {
  return chosen.get(key) ?? undefined;
}

export function settings(key: string): string[] {
  return chosen.getAll(key);
}

/** The setting if it is one of `allowed`: a link may be older than the results. */
export function settingAmong<Value extends string>(key: string, allowed: readonly Value[]): Value | undefined {
  return allowed.find((value) => value === chosen.get(key));
}

/** With no value, the setting is removed. */
export function remember(key: string, ...values: string[]): void {
  chosen.delete(key);
  for (const value of values) chosen.append(key, value);
  try {
    history.replaceState(history.state, '', `#${chosen}`);
  } catch {
    // A mail program's preview may forbid this. The choice then holds until the page is closed.
  }
}
