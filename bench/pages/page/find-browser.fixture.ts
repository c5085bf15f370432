import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const PROGRAMS = {
  Chromium: { variable: 'CHROMIUM', names: ['chromium', 'chromium-browser', 'google-chrome'] },
  Firefox: { variable: 'FIREFOX', names: ['firefox-esr', 'firefox'] },
};
export type BrowserName = keyof typeof PROGRAMS;

export function howToGet(browser: BrowserName): string {
  const { variable, names } = PROGRAMS[browser];
  return `needs ${browser}: install it (Debian: apt-get install ${names[0]}) or set ${variable} to its path`;
}

export function findBrowser(browser: BrowserName): string | undefined {
  const { variable, names } = PROGRAMS[browser];
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const chosen = process.env[variable];
  return (chosen ? [chosen] : onPath).find((file) => existsSync(file));
}
