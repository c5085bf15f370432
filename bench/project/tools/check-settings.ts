// The rules that the settings of `commandProblem` must keep.
import { isAbsolute } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../../problems/input-error.ts';
import { placeholdersIn } from '../../process/template.ts';
import { command, common, DAY_MS, fields, text, whole } from '../schema.ts';
import type { CommandSettings, Role } from './settings.ts';

/** Less than the time after which a worker counts as stuck. */
const MAX_TOOL_MS = 500_000;

function oneOrMore(item: z.ZodType, rule: string): z.ZodType {
  return z.union([item, z.array(item)], `${rule}, or a list of them`);
}

const names = z.array(text('a name'), 'a list of names');
const pattern = z.instanceof(RegExp, { error: 'a regular expression' });

export const commandsSchema = fields(
  {
    ...common,
    generator: command.optional(),
    writes: text('a folder')
      .refine((path) => !isAbsolute(path) && /^(?!.*\.\.).*[^./]/.test(path), 'a folder below where the generator runs')
      .optional(),
    cases: text('a folder').optional(),
    judge: command.optional(),
    tester: command.optional(),
    score: pattern
      .refine(({ source, flags }) => new RegExp(`${source}|`, flags).exec('')?.length !== 1, {
        error: 'a regular expression with a group for the score, as in /Cost = (\\S+)/',
      })
      .optional(),
    invalid: fields(
      {
        score: oneOrMore(z.number(), 'a number').optional(),
        exitStatus: oneOrMore(whole(1, 255), 'a whole number from 1 to 255').optional(),
        pattern: pattern.optional(),
      },
      'an object, as in { score: 0 }',
    ).optional(),
    firstWords: names.optional(),
    features: names.optional(),
    watch: z.array(text('a path'), 'a list of files').optional(),
    toolLimitMs: whole(1, MAX_TOOL_MS).optional(),
    overheadMs: whole(1, DAY_MS).optional(),
  },
  'an object',
);

/** For each command, the placeholders of which it needs one, and the others that it may have. */
const PLACEHOLDERS: Record<Role, { needs: string[]; takes: string[]; example: string }> = {
  generator: { needs: ['seed', 'seeds'], takes: ['folder'], example: './gen {seed}' },
  judge: { needs: ['answer'], takes: ['case', 'folder'], example: './vis {case} {answer}' },
  tester: { needs: ['solver'], takes: ['seed', 'case', 'folder'], example: './tester {solver}' },
};

export function checkCommands(settings: CommandSettings): void {
  const { generator, writes, cases, judge, tester, firstWords } = settings;
  if (!judge === !tester) throw new InputError(`give either a judge or a tester, got ${judge ? 'both' : 'neither'}`);
  if (generator && cases) throw new InputError('give either a generator or a folder of cases, got both');
  if (writes && !generator) throw new InputError("`writes` is a generator's folder; name a ready one in `cases`");
  for (const [role, { needs, takes, example }] of Object.entries(PLACEHOLDERS)) {
    const command = settings[role as Role];
    if (command === undefined) continue;
    const used = placeholdersIn(command);
    const stray = used.find((name) => ![...needs, ...takes].includes(name));
    if (stray) throw new InputError(`the ${role} can't take {${stray}}, only {${[...needs, ...takes].join('}, {')}}`);
    if (!used.some((name) => needs.includes(name))) {
      throw new InputError(`the ${role} must hold {${needs.join('} or {')}}, as in '${example}'; got '${command}'`);
    }
  }
  if (firstWords?.length && !generator && !cases && placeholdersIn(tester ?? '').includes('seed')) {
    throw new InputError('firstWords needs the case, which only the tester sees: print [DATA] lines from the solver');
  }
}
