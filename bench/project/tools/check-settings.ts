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
    options: z
      .union(
        [names, z.record(z.string(), z.looseObject({ kind: z.enum(['integer', 'real', 'choice']) }))],
        "a list of names, as in ['N']",
      )
      .optional(),
    cases: text('a folder').optional(),
    instances: text('a folder, a list or a pattern').optional(),
    stackMb: whole(1, 2 ** 20).optional(),
    scoredBy: z.enum(['solver', 'cpuTime'], "'solver' or 'cpuTime'").optional(),
    penalty: z.number('a number from 1 up').min(1, 'a number from 1 up').optional(),
    acceptExit: z.union([z.literal('any'), z.array(whole(0, 255))], "a list of exit statuses, or 'any'").optional(),
    visualizer: command.optional(),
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
        explainedScore: z.number('a number').optional(),
        exitStatus: oneOrMore(whole(1, 255), 'a whole number from 1 to 255').optional(),
        pattern: pattern.optional(),
      },
      'an object, as in { score: 0 }',
    ).optional(),
    firstWords: names.optional(),
    features: names.optional(),
    derived: z
      .record(
        z.string(),
        z.custom((value) => typeof value === 'function', 'a function'),
        'an object of functions',
      )
      .optional(),
    watch: z.array(text('a path'), 'a list of files').optional(),
    toolLimitMs: whole(1, MAX_TOOL_MS).optional(),
    overheadMs: whole(1, DAY_MS).optional(),
  },
  'an object',
);

/** For each command, the placeholders of which it needs one, and the others that it may have. */
const PLACEHOLDERS: Record<Role, { needs: string[]; takes: string[]; example: string }> = {
  generator: { needs: ['seed', 'seeds'], takes: ['options', 'folder'], example: './gen {seed}' },
  judge: { needs: ['answer'], takes: ['case', 'folder'], example: './vis {case} {answer}' },
  tester: { needs: ['solver'], takes: ['seed', 'options', 'case', 'folder'], example: './tester {solver}' },
  visualizer: { needs: ['answer'], takes: ['case', 'folder'], example: './vis {case} {answer}' },
};

function checkScorer({ judge, tester, scoredBy, penalty, better }: CommandSettings): void {
  if (scoredBy === undefined && !judge === !tester) {
    const got = judge ? 'both' : "neither (for a solver that scores itself, set scoredBy: 'solver')";
    throw new InputError(`give either a judge or a tester, got ${got}`);
  }
  if (scoredBy && tester) throw new InputError(`scoredBy: '${scoredBy}' can't go with a tester`);
  if (scoredBy === 'solver' && judge) throw new InputError("give either a judge or scoredBy: 'solver', got both");
  if (scoredBy === 'cpuTime' && better !== 'lower') throw new InputError("scoredBy: 'cpuTime' needs better: 'lower'");
  if (penalty !== undefined && scoredBy !== 'cpuTime') throw new InputError("a penalty needs scoredBy: 'cpuTime'");
}

export function checkCommands(settings: CommandSettings): void {
  const { generator, writes, cases, tester, options = [] } = settings;
  checkScorer(settings);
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
  if (Object.keys(options).length > 0 && !placeholdersIn(generator ?? tester ?? '').includes('options')) {
    throw new InputError("options need {options} in the command that makes the case, as in './gen {seeds} {options}'");
  }
}
