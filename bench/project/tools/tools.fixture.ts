import { workspace } from '../../cli/cli.fixture.ts';
import { commandConfig } from '../examples.fixture.ts';

/** A workspace with the command problem `p`. */
export function project(settings, entry, files) {
  return workspace({ 'stratbench.config.ts': commandConfig(settings, entry), ...files });
}

/** The flags for some commands by label. */
export function programs(commands) {
  return Object.entries(commands).flatMap(([label, command]) => ['--exec', `${label}=${command}`]);
}

/** The status and the score of each strategy's last row. */
export function outcomes({ rows }) {
  return Object.fromEntries(rows.map(({ strategy, status, score }) => [strategy, `${status} ${score}`]));
}
