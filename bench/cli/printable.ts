/** Text that can't steer a terminal: control characters other than line ends and tabs are spelled out. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t]|\r\n)\p{Cc}/gu,
    (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}
