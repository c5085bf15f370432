export const DATA_ID = 'page-data';

/** In the browser: the `data` that was given to `renderPage`. */
export function pageData<Data>(): Data {
  return JSON.parse(document.getElementById(DATA_ID)?.textContent ?? 'null');
}
