import { compare, formatComparison, loadResults, resultRows, run } from 'stratbench';

const { folder, leaderboard } = await run({ problem: 'red-knight', strategies: ['direct', 'bfs'], seeds: '1-20' });
for (const { name, normalized } of leaderboard.rows) console.log(name, normalized);

const results = await loadResults([folder], { where: 'n=50..200' });
console.log(`${[...resultRows(results)].length} jobs on large boards`);
console.log(formatComparison(compare(results), 'table'));
