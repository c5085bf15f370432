import { CONFIG_FLAG, defineCommand, SESSION_FLAGS, text, texts } from '../flags.ts';

export const workerCommand = defineCommand({
  command: 'worker [strategies..]',
  describe: 'Lend this machine to `run` and `tune` started with the same --queue',
  builder: (yargs) =>
    yargs
      .positional('strategies', {
        type: 'string',
        array: true,
        describe: "This machine's copies of strategy files, such as ./mine.ts",
      })
      .options({
        queue: { ...text('The server: redis://host:port, rediss://... or env:NAME'), demandOption: true },
        threads: SESSION_FLAGS.threads,
        exec: texts('A program that runs may use: label=command'),
        data: texts('A file that a strategy may get as a parameter'),
        allow: texts("A program's parameter that runs may set to any text"),
        name: text("This machine in the results' host column (default: its host name)"),
        ...CONFIG_FLAG,
      }),
  async handler(args) {
    const [{ work }, { terminal }] = await Promise.all([
      import('../../runners/queue/worker.ts'),
      import('../terminal.ts'),
    ]);
    await work({ ...args, ...terminal() });
  },
});
