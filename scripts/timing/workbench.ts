// Times the built product through the command line and the API, and prints a Markdown table. Run it on an idle machine.
// Usage: npx tsx scripts/timing/workbench.ts [part ...]
import { unknownName } from '../../problems/input-error.ts';
import { largeRuns, longJobs, programs, shortJobs } from './batches.ts';
import { refusals, startUp } from './commands.ts';
import { judged, traces } from './judged.ts';

const PARTS: Record<string, () => Promise<void>> = {
  startUp,
  refusals,
  shortJobs,
  programs,
  judged,
  traces,
  longJobs,
  largeRuns,
};

const asked = process.argv.slice(2);
for (const name of asked) if (!(name in PARTS)) throw unknownName('part', name, Object.keys(PARTS));
console.log('| What | Measured | Target |\n|---|---|---|');
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) await PARTS[name]();
