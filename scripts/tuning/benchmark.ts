// Sets the tuner beside Optuna and random search, and prints the median regrets as Markdown.
//   npx tsx scripts/tuning/benchmark.ts [--out FILE] [--python PATH] [--only PATTERN] [--repeats 21]
// Results are appended to the file, and those that it holds are not made again. Python needs optuna and scipy.

import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { markdownTable } from 'markdown-table';
import { toCsv } from '../../bench/core/csv.ts';
import { csvRecords } from '../../bench/store/read-csv.ts';
import { median } from '../../bench/tune/search/round.ts';
import { type ParamValues, resolveParams } from '../../strategies/params.ts';
import type { Objective } from './objective.ts';
import { openOptuna } from './optuna.ts';
import { REAL } from './real.ts';
import { DEVELOPMENT, HELD_OUT } from './synthetic.ts';
import { ours, randomSearch } from './tuners.ts';

const { values: flags } = parseArgs({
  options: {
    out: { type: 'string', default: 'runs/tuning-benchmark.csv' },
    python: { type: 'string', default: 'python3' },
    /** Matched against `<objective> <tuner>`. */
    only: { type: 'string', default: '' },
    repeats: { type: 'string', default: '21' },
  },
});

let optuna: ReturnType<typeof openOptuna> | undefined;
const TUNERS: Record<string, (objective: Objective, repeat: number) => ParamValues | Promise<ParamValues>> = {
  stratbench: ours,
  optuna(objective, repeat) {
    optuna ??= openOptuna(flags.python);
    return optuna.tune(objective, repeat);
  },
  random: randomSearch,
};

function stored(objective: Objective, tuner: string): Map<number, number> {
  const rows: Record<string, string>[] = csvRecords(readFileSync(flags.out));
  const own = rows.filter((row) => row.objective === objective.name && row.tuner === tuner);
  return new Map(own.map(({ repeat, regret }) => [Number(repeat), Number(regret)]));
}

async function complete(objective: Objective, tuner: string): Promise<void> {
  const done = stored(objective, tuner);
  for (let repeat = 0; repeat < Number(flags.repeats); repeat++) {
    if (done.has(repeat)) continue;
    const regret = objective.regret(await TUNERS[tuner](objective, repeat));
    appendFileSync(flags.out, toCsv([[objective.name, tuner, repeat, regret]]));
  }
}

/** The median, and in brackets the medians of the lower and upper halves. */
function quartiles(regrets: number[]): string {
  if (regrets.length === 0) return '';
  const sorted = regrets.toSorted((one, other) => one - other);
  const half = Math.ceil(sorted.length / 2);
  const [middle, low, high] = [sorted, sorted.slice(0, half), sorted.slice(-half)].map((part) =>
    median(part).toFixed(2),
  );
  return `${middle} (${low} to ${high})`;
}

if (!existsSync(flags.out)) {
  mkdirSync(dirname(flags.out), { recursive: true });
  appendFileSync(flags.out, toCsv([['objective', 'tuner', 'repeat', 'regret']]));
}
const table = [['Objective', 'Evaluations', 'Repeats', 'Defaults', 'stratbench, with half', 'Optuna', 'Random search']];
for (const objective of [...DEVELOPMENT, ...HELD_OUT, ...REAL]) {
  const { name, evaluations, params } = objective;
  for (const tuner of Object.keys(TUNERS)) if (`${name} ${tuner}`.match(flags.only)) await complete(objective, tuner);
  const regrets = Object.keys(TUNERS).map((tuner) => [...stored(objective, tuner).values()]);
  table.push([
    name + (HELD_OUT.includes(objective) ? ' (held out)' : ''),
    String(evaluations),
    String(Math.min(...regrets.map(({ length }) => length))),
    (REAL.includes(objective) ? 0 : objective.regret(resolveParams(params))).toFixed(2),
    ...regrets.map(quartiles),
  ]);
}
optuna?.close();
console.log(markdownTable(table));
