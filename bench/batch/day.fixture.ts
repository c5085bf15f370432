// A project whose solver is a line of shell, and whose score is the number that it prints.
import { expect } from 'vitest';
import { workspace } from '../cli/cli.fixture.ts';

function echoConfig({ better = 'higher', entry = '' } = {}) {
  return `
    import { defineConfig, defineProblem } from 'stratbench';
    const echo = defineProblem({
      name: 'echo', better: '${better}', budgetMs: 60000,
      generate: (seed) => seed, parse: Number, format: String, features: (n) => ({ n }), formatAnswer: String,
      judge: (_, answer) => { const score = Number(answer.split(' ')[0]);
        return score > 0 ? { valid: true, score, measures: { odd: score % 2 } } : { valid: false, reason: 'no score' }; },
    });
    export default defineConfig({ problems: [{ problem: echo, programs: { main: 'sh main.sh' }, ${entry} }] });`;
}

/** `edit` takes a script that finds the seed in `$s`. `ok` runs a command that must succeed. */
export function echoProject(options = {}) {
  const space = workspace({ 'stratbench.config.ts': echoConfig(options) });
  const edit = (script) => space.write('main.sh', `read s; ${script}\n`);
  const ok = async (args) => {
    const outcome = await space.run(args);
    expect(outcome.code, outcome.stderr).toBe(0);
    return { ...outcome, stdout: outcome.stdout, text: outcome.stdout.replace(/\s+/g, ' ') };
  };
  /** The distinct scores of a run's baseline. */
  const baselineScores = (out) =>
    [...new Set(space.rows(out).flatMap(({ strategy, score }) => (strategy.includes('@') ? Number(score) : [])))].sort(
      (a, b) => a - b,
    );
  return { ...space, edit, ok, baselineScores };
}
