import { type Browser, chromium } from 'playwright-core';
import { findBrowser, howToGet } from '../../bench/pages/page/find-browser.fixture.ts';

export function launchChromium(): Promise<Browser> {
  const executablePath = findBrowser('Chromium');
  if (executablePath === undefined) throw new Error(`this ${howToGet('Chromium')}`);
  return chromium.launch({ executablePath });
}

/** Seconds of CPU that all of the browser's processes have used. Unlike the clock, it holds on a busy machine. */
export async function cpuSeconds(browser: Browser): Promise<number> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}
