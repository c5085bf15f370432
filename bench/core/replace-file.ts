import { renameSync, rmSync, writeFileSync } from 'node:fs';

/** Has `write` make the file under another name first, so that a kill or a full disk leaves the old one or the new. */
export function replaceFileBy(file: string, write: (draft: string) => void): void {
  const draft = `${file}.draft`;
  try {
    write(draft);
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function replaceFile(file: string, content: string | Buffer): void {
  replaceFileBy(file, (draft) => writeFileSync(draft, content, { flush: true }));
}
