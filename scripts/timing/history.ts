// Times `history`, and what `--against best` adds to a run, in a project with 1,000 stored runs of 100 cases.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { edit, makeManyRuns, RUN } from './many-runs.ts';
import { cli, measure, median, medianMs, report, scratch, seconds } from './measure.ts';

await makeManyRuns();
rmSync(join(scratch, '.stratbench'), { recursive: true });
report('`history` of 1,000 runs, with its cache deleted', seconds((await measure(cli('history sum'))).ms));
report('`history` of 1,000 runs', seconds(await medianMs(5, cli('history sum'))), 'under 0.5 s');

const [alone, against]: number[][] = [[], []];
for (let round = 0; round < 5; round++) {
  edit(10 + round);
  alone.push((await measure(cli(RUN))).ms);
  edit(20 + round);
  against.push((await measure(cli(`${RUN} --against best`))).ms);
}
const [plainMs, againstMs] = [alone, against].map(median);
report('A run of 100 trivial jobs beside them', seconds(plainMs));
report('What `--against best` adds', seconds(againstMs - plainMs), 'under 0.5 s');
