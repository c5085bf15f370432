import { printable } from '../../core/printable.ts';
import { element } from './element.ts';

const COPIED_MS = 1500;

/** A line for a shell, with a button that copies it. */
export function commandBox(label: string, command: string): HTMLElement {
  const text = printable(command);
  const code = element('code', {}, text);
  const copy = element('button', { type: 'button', 'aria-label': `Copy: ${label}` }, 'Copy');
  copy.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(text);
      copy.textContent = 'Copied';
      setTimeout(() => copy.replaceChildren('Copy'), COPIED_MS);
    } catch {
      // Where the page may not write to the clipboard, the reader still can.
      getSelection()?.selectAllChildren(code);
    }
  });
  return element('div', { class: 'command' }, element('span', { class: 'muted' }, label), code, copy);
}
