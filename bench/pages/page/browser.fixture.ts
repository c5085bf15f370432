import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, it } from 'vitest';
import { type BrowserName, findBrowser, howToGet } from './find-browser.fixture.ts';

export type OpenPage = (file: string, options?: BrowserContextOptions) => Promise<Page>;

/** A suite that gets the browser's path. Without the browser it is skipped aloud, and in CI it fails. */
export function describeWith(browser: BrowserName, suite: string, body: (executablePath: string) => void): void {
  const executablePath = findBrowser(browser);
  const message = `"${suite}" ${howToGet(browser)}`;
  if (executablePath === undefined && !process.env.CI) process.stderr.write(`Skipped: ${message}\n`);
  if (executablePath === undefined) it.skipIf(!process.env.CI)(suite, () => expect.fail(message));
  else describe(suite, () => body(executablePath));
}

/**
 * A suite in real Chromium. `open` loads an HTML file; a test fails if its page throws, logs an error, shows a dialog or
 * asks for anything but that file.
 */
export function describeInBrowser(suite: string, body: (open: OpenPage) => void): void {
  describeWith('Chromium', suite, (executablePath) => {
    let browser: Browser;
    const complaints: string[] = [];
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath });
    });
    afterAll(() => browser?.close());
    afterEach(async () => {
      for (const context of browser.contexts()) await context.close();
      expect(complaints.splice(0)).toEqual([]);
    });
    body(async (file, options) => {
      const url = pathToFileURL(file).href;
      const page = await (await browser.newContext({ offline: true, ...options })).newPage();
      page.setDefaultTimeout(120_000);
      page.on('pageerror', (error) => complaints.push(`threw: ${error.message}`));
      page.on('console', (line) => line.type() === 'error' && complaints.push(`logged: ${line.text()}`));
      page.on('dialog', (dialog) => complaints.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
      page.on('request', (request) => {
        const isOwn = request.url().split('#')[0] === url || /^(data|blob):/.test(request.url());
        if (!isOwn) complaints.push(`asked for: ${request.url()}`);
      });
      await page.goto(url);
      return page;
    });
  });
}
