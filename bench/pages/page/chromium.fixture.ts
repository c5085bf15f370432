import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const HOW_TO_GET_ONE = 'install it (Debian: apt-get install chromium) or set CHROMIUM to its path';

export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find((file) => existsSync(file));
}
