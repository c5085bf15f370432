// One HTML file that holds its script, style and data, and so opens offline and can be mailed.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import escapeHtml from 'escape-html';
import { InputError, messageOf } from '../../../problems/input-error.ts';
import { packageFile } from '../../../strategies/package-file.ts';
import { RUN_FILES } from '../../core/result.ts';
import { DATA_ID } from './data.ts';

/** Every page begins so, which tells an earlier page from a user's file. */
const PAGE_START = '<!doctype html>\n<html lang="en" data-generator="stratbench">';

/**
 * Chromium can cut a page that is replaced while it loads at the old file's length. This runs before all else, and
 * loads a page that lacks its end again, a few times.
 */
const RELOAD_IF_CUT = `addEventListener('DOMContentLoaded', () => {
  if (document.getElementById('page-end')) return;
  const cuts = (history.state?.cuts ?? 0) + 1;
  history.replaceState({ ...history.state, cuts }, '');
  if (cuts < 5) setTimeout(() => location.reload(), 300 * cuts);
  else document.body.prepend('This file is cut short.');
});`;

export interface Page {
  title: string;
  /** Sources such as `bench/pages/replay/player.page.ts`, in the order that they run. Each brings the CSS that it imports. */
  scripts: string[];
  /** Anything that JSON can hold. Scripts get it back from `pageData()`. */
  data: unknown;
  /** What it may do besides: ask the server that it came from, or run the scripts of its sandboxed frames. */
  allows?: 'requests' | 'framed scripts';
}

function bundleOf(source: string, extension: 'js' | 'css' | 'txt'): string {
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
function securityPolicy(scripts: string[], allows: Page['allows']): string {
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  // A frame that is given its content inherits this policy, and so reaches no network either.
  const sources = allows === 'framed scripts' ? "'unsafe-inline' 'unsafe-eval'" : hashes.join(' ');
  const requests = allows === 'requests' ? "; connect-src 'self'" : '';
  return `default-src 'none'; script-src ${sources}; style-src 'unsafe-inline'; img-src data: blob:${requests}`;
}

/** Credits the libraries in these scripts, with their licence texts. */
function credits(scripts: string[]): string {
  const notices = scripts.map((source) => readFileSync(bundleOf(source, 'txt'), 'utf8')).join('');
  const plot = notices.includes('@observablehq/plot') ? 'Drawn with Observable Plot and D3. ' : '';
  const details = `<details><summary>${plot}Third-party notices</summary><pre>${escapeHtml(notices)}</pre></details>`;
  return notices === '' ? '' : `<footer class="credits">${details}</footer>`;
}

export function renderPage({ title, scripts, data, allows }: Page): string {
  const code = scripts.map(inlineScript);
  const styles = scripts.map((source) => bundleOf(source, 'css')).filter((file) => existsSync(file));
  return `${PAGE_START}
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy([RELOAD_IF_CUT, ...code], allows)}">
<script>${RELOAD_IF_CUT}</script>
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<link rel="icon" href="data:,">
<style>${styles.map((file) => readFileSync(file, 'utf8')).join('')}</style>
</head>
<body>
<noscript>This page needs JavaScript. It loads nothing from the network.</noscript>
<script type="application/json" id="${DATA_ID}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
${code.map((script) => `<script>${script}</script>`).join('\n')}
${credits(scripts)}
<template id="page-end"></template>
</body>
</html>
`;
}

/** Why `file` must be left alone, if it must. */
function objection(file: string, inputs: readonly string[]): string | undefined {
  const target = statSync(file, { throwIfNoEntry: false });
  const path = target?.isFile() ? realpathSync(file) : file;
  const runNames: string[] = Object.values(RUN_FILES);
  if (runNames.includes(basename(path)) && existsSync(join(dirname(path), RUN_FILES.manifest))) {
    return "is one of a run's own files";
  }
  if (target?.isDirectory()) return 'is a folder';
  if (!target?.isFile()) return undefined;
  const sources = inputs.map((input) => statSync(input, { throwIfNoEntry: false }));
  if (sources.some((source) => source?.ino === target.ino && source.dev === target.dev)) return 'is also an input';
  const isReplaceable =
    target.size === 0 || readFileSync(file).subarray(0, PAGE_START.length).toString() === PAGE_START;
  return isReplaceable ? undefined : 'exists and is not a page that stratbench wrote';
}

/** Writes a page, and makes its folder. It replaces an earlier page or an empty file, but never an input or other data. */
export function writePage(file: string, html: string, inputs: readonly string[] = []): void {
  try {
    const reason = objection(file, inputs);
    if (reason !== undefined) throw new Error(`it ${reason}; choose another --out`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, html);
  } catch (error) {
    throw new InputError(`cannot write ${file}: ${messageOf(error)}`);
  }
}
