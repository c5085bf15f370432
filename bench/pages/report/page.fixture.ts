import { readFileSync } from 'node:fs';

export const column = (page, card, index) => page.locator(`#${card} tbody td:nth-child(${index})`).allTextContents();

export async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByLabel(`Save ${name}`).click()]);
  return readFileSync(await download.path(), 'utf8');
}

/** Reads an SVG file as a strict XML parser does. */
export function parsed(page, svg) {
  return page.evaluate((text) => {
    const file = new DOMParser().parseFromString(text, 'image/svg+xml');
    return {
      error: file.querySelector('parsererror')?.textContent,
      namespace: file.documentElement.namespaceURI,
      strangers: file.querySelectorAll('img, script, style').length,
      texts: [...file.querySelectorAll('text')].map((node) => node.textContent),
    };
  }, svg);
}
