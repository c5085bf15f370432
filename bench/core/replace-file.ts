import { randomUUID } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';

/**
 * Has `write` make the file under another name first. A kill, a full disk or a second writer thus leaves a whole file,
 * old or new.
 */
export function replaceFileBy<Written extends void | Promise<void>>(
  file: string,
  write: (draft: string) => Written,
): Written {
  const draft = `${file}.${randomUUID()}.draft`;
  const publish = (): void => renameSync(draft, file);
  const discard = (error: unknown): never => {
    rmSync(draft, { force: true });
    throw error;
  };
  try {
    const writing = write(draft);
    return (writing instanceof Promise ? writing.then(publish).catch(discard) : publish()) as Written;
  } catch (error) {
    return discard(error);
  }
}

export function replaceFile(file: string, content: string | Buffer): void {
  replaceFileBy(file, (draft) => writeFileSync(draft, content, { flush: true }));
}
