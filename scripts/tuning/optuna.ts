import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { packageFile } from '../../strategies/package-file.ts';
import type { ParamValues } from '../../strategies/params.ts';
import { type Objective, rivalSeeds, utility } from './objective.ts';

/** Optuna's TPE sampler and Wilcoxon pruner, in a Python process that lives until `close`. */
export function openOptuna(python: string): {
  tune(objective: Objective, repeat: number): Promise<ParamValues>;
  close(): void;
} {
  const driver = packageFile('scripts', 'tuning', 'optuna_driver.py');
  const child = spawn(python, [driver], { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: unknown): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  return {
    async tune(objective, repeat) {
      const seeds = rivalSeeds(objective, repeat);
      send({ params: objective.params, evaluations: objective.evaluations, seeds, repeat });
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const { params, seed } = JSON.parse(line.value);
        if (seed === undefined) return params;
        send(utility(objective, params, seed));
      }
      throw new Error(`${python} ended early: does it have optuna and scipy?`);
    },
    close: () => child.stdin.end(),
  };
}
