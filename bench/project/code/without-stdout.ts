let callers = 0;
let ownWrite: typeof process.stdout.write;

/** Runs users' code in this process. What it prints meanwhile goes to stderr, since stdout is for results. */
export async function withoutStdout<Value>(work: () => Promise<Value>): Promise<Value> {
  if (callers++ === 0) {
    ownWrite = process.stdout.write;
    process.stdout.write = process.stderr.write.bind(process.stderr);
  }
  try {
    return await work();
  } finally {
    if (--callers === 0) process.stdout.write = ownWrite;
  }
}
