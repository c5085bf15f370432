import { quote } from 'shell-quote';

/** A command for the shell, with quotes only where they are needed. */
export function commandLine(words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote([word]))).join(' ');
}
