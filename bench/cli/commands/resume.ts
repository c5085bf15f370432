import { defineCommand } from '../command.ts';
import { SESSION_FLAGS } from '../flags.ts';

export const resumeCommand = defineCommand({
  command: 'resume <run>',
  describe: 'Finish an interrupted batch or tuning study',
  builder: (yargs) =>
    yargs
      .positional('run', { type: 'string', demandOption: true, describe: "The run's folder" })
      .options(SESSION_FLAGS),
  async handler({ run, threads, queue }) {
    const [{ resume }, { terminal }, { printOutcome }] = await Promise.all([
      import('../../tune/resume.ts'),
      import('../terminal.ts'),
      import('../print-outcome.ts'),
    ]);
    printOutcome(await resume(run, { threads, queue, ...terminal() }));
  },
});
