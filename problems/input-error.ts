export const EXIT_UNFINISHED = 1;
export const EXIT_BAD_INPUT = 2;

/** A user's mistake. The command line prints its message without a stack trace and exits with status 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The error for a mistyped name, with the valid ones. */
export function unknownName(kind: string, name: string, valid: readonly string[]): InputError {
  const hint = valid.length > 0 ? `choose from: ${valid.join(', ')}` : 'there are none';
  return new InputError(`unknown ${kind} "${name}"; ${hint}`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
