import { z } from 'zod';
import { InputError } from '../../problems/input-error.ts';
import { MB, readText, within } from '../core/text.ts';

const params = z.record(z.string(), z.union([z.number(), z.string(), z.boolean()]));

const schema = z.object({
  problem: z.string(),
  /** A registered name, the path of a file, or with `command` a program's label. */
  strategy: z.string(),
  command: z.string().optional(),
  /** Where `command` runs. */
  folder: z.string().optional(),
  params,
  presets: z
    .array(
      z.object({
        when: z.record(
          z.string(),
          z.union([z.tuple([z.number(), z.number()]).readonly(), z.array(z.string()).readonly()]),
        ),
        params,
      }),
    )
    .optional(),
});

/** The part of best.json that makes it a strategy. Relative paths in it start at the file's own folder. */
export type BestFile = z.infer<typeof schema>;

export function readBestFile(file: string): BestFile {
  const text = readText(file, MB);
  const parsed = schema.safeParse(within(file, () => JSON.parse(text)));
  if (!parsed.success) throw new InputError(`${file} is not a tuned strategy:\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}
