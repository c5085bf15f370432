// One HTML file that holds its script, style and data, and so opens offline and can be mailed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import escapeHtml from 'escape-html';
import { packageFile } from '../../../strategies/package-file.ts';
import { DATA_ID } from './data.ts';

/** Every page begins so, which tells an earlier page from a user's file. */
export const PAGE_START = '<!doctype html>\n<html lang="en" data-generator="stratbench">';

export interface Page {
  title: string;
  /** Sources such as `bench/pages/replay/player.page.ts`, in the order that they run. Each brings the CSS that it imports. */
  scripts: string[];
  /** Anything that JSON can hold. Scripts get it back from `pageData()`. */
  data: unknown;
}

function bundleOf(source: string, extension: 'js' | 'css'): string {
  return packageFile('dist/pages', source.replace(/ts$/, extension));
}

/** Whether the package ships a browser bundle of this `*.page.ts` file. */
export function hasScript(source: string): boolean {
  return existsSync(bundleOf(source, 'js'));
}

/** In a script, these sequences would end the element or hide its end from the HTML parser. */
function inlineScript(source: string): string {
  return readFileSync(bundleOf(source, 'js'), 'utf8').replace(/<(?=!--|\/script)/gi, '\\x3C');
}

/** The browser runs these scripts and no other, and loads nothing from outside the file. */
function securityPolicy(scripts: string[]): string {
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  return `default-src 'none'; script-src ${hashes.join(' ')}; style-src 'unsafe-inline'; img-src data: blob:`;
}

export function renderPage({ title, scripts, data }: Page): string {
  const code = scripts.map(inlineScript);
  const styles = scripts.map((source) => bundleOf(source, 'css')).filter((file) => existsSync(file));
  return `${PAGE_START}
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(code)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>${styles.map((file) => readFileSync(file, 'utf8')).join('')}</style>
</head>
<body>
<noscript>This page needs JavaScript. It loads nothing from the network.</noscript>
<script type="application/json" id="${DATA_ID}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
${code.map((script) => `<script>${script}</script>`).join('\n')}
</body>
</html>
`;
}
