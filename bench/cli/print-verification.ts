// The work of `verify`.
import { type VerifyOptions, verify } from '../batch/verify.ts';
import { printableLines } from '../core/printable.ts';
import { SILENT } from '../core/reporter.ts';
import { counted } from '../core/wording.ts';

export async function printVerification(folder: string, options: VerifyOptions): Promise<void> {
  const reporter = { ...SILENT, message: (text: string) => console.error(printableLines(text)) };
  const { rows, judged, played, differences, notes } = await verify(folder, { ...options, reporter });
  const checked = `${counted(rows, 'row')}: ${counted(judged, 'answer')} judged again, ${counted(played, 'job')} played again`;
  const summary = differences.length === 0 ? `${checked}, and none differs.` : `${checked}.`;
  console.log(printableLines([...differences, summary, ...notes.map((note) => `Note: ${note}`)].join('\n')));
  if (differences.length > 0) throw new Error(`${folder} does not hold: ${counted(differences.length, 'difference')}`);
}
