// A scenario's space with its defaults and starts, which come from irace's table of initial configurations.
import { InputError, unknownName } from '../../../problems/input-error.ts';
import { Random } from '../../../problems/random.ts';
import type { ParamValue, ParamValues } from '../../../strategies/params.ts';
import { within } from '../../core/text.ts';
import { numberIn } from '../../core/values.ts';
import { type Axis, along, middleOf, valueOn } from '../axis.ts';
import type { SearchSettings } from '../settings.ts';
import { Space } from '../space.ts';
import { readLines } from './lines.ts';
import type { ParameterFile } from './parameter-file.ts';

const MAX_DRAWS = 10_000;

function cellsOf(text: string): string[] {
  return [...text.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, double, single]) => double ?? single ?? word);
}

function checkedValue(axis: Axis, text: string): ParamValue {
  const number = numberIn(text);
  if (axis.kind === 'choice') {
    const { name, values } = axis;
    const value =
      values.find((known) => `${known}` === text) ??
      values.find((known) => number !== undefined && numberIn(`${known}`) === number);
    if (value === undefined) throw new InputError(`${name} must be one of ${values.join(', ')}, got ${text}`);
    return value;
  }
  const { name, kind, min, max } = axis;
  if (number === undefined || number < min || number > max || (kind === 'integer' && !Number.isInteger(number)))
    throw new InputError(
      `${name} must be a ${kind === 'integer' ? 'whole ' : ''}number from ${min} to ${max}, got ${text}`,
    );
  return number;
}

/** Each row's values, without those that are NA. */
function readConfigurations(file: string, axes: Axis[]): { place: string; values: ParamValues }[] {
  const [header, ...rows] = readLines(file);
  if (rows.length === 0)
    throw new InputError(`${file} must hold a row of names, and then a row for each configuration`);
  const names = axes.map(({ name }) => name);
  const columns = within(header.place, () =>
    cellsOf(header.text).map((name, at, all) => {
      if (!names.includes(name)) throw unknownName('parameter', name, names);
      if (all.indexOf(name) < at) throw new InputError(`${name} has two columns`);
      return axes[names.indexOf(name)];
    }),
  );
  // R writes a table with a name before each row.
  const skipped = Number(rows.every(({ text }) => cellsOf(text).length === columns.length + 1));
  return rows.map(({ place, text }) =>
    within(place, () => {
      const cells = cellsOf(text).slice(skipped);
      if (cells.length !== columns.length)
        throw new InputError(`expected ${columns.length} values, got ${cells.length}`);
      const values = columns.flatMap((axis, at) =>
        /^(NA|<NA>)$/.test(cells[at]) ? [] : [[axis.name, checkedValue(axis, cells[at])]],
      );
      return { place, values: Object.fromEntries(values) };
    }),
  );
}

function settingOf(axes: readonly Axis[], valueFor: (axis: Axis) => ParamValue): ParamValues {
  return Object.fromEntries(axes.map((axis) => [axis.name, valueFor(axis)]));
}

/** The middle of the space or, if that is forbidden, the same allowed setting each time. */
function allowedSetting(space: Space): ParamValues {
  const random = new Random('defaults', 0);
  let setting = space.defaults;
  for (let draws = 0; space.forbids(setting) !== undefined; draws++) {
    if (draws === MAX_DRAWS)
      throw new InputError(
        `${MAX_DRAWS} random settings were all forbidden: give an allowed one in a configurationsFile`,
      );
    setting = settingOf(space.axes, (axis) => valueOn(axis, along(axis, random.real())));
  }
  return setting;
}

/** The first configuration in `file` is the default. `tell` gets what the user should know. */
export function searchOfScenario(
  { axes, forbidden }: ParameterFile,
  file: string | undefined,
  tell: (note: string) => void,
): SearchSettings {
  const constants = axes.filter((axis) => axis.kind === 'choice' && axis.values.length === 1);
  const varied = axes.filter((axis) => !constants.includes(axis));
  const fixedWhen = Object.fromEntries(constants.flatMap(({ name, when }) => (when ? [[name, when]] : [])));
  const middle = settingOf(varied, middleOf);
  const search = { space: varied, defaults: middle, fixed: settingOf(constants, middleOf), fixedWhen, forbidden };
  if (varied.length === 0) throw new InputError('there is nothing to tune, as every parameter has only one value');
  const space = new Space(search);
  if (file === undefined) {
    tell('With no configurationsFile, the defaults to beat are the middle of each range, or an allowed setting.');
    return { ...search, defaults: allowedSetting(space) };
  }

  const [first, ...starts] = readConfigurations(file, axes).flatMap(({ place, values }, row): ParamValues[] => {
    const setting = settingOf(varied, ({ name }) => values[name] ?? middle[name]);
    const missing = Object.keys(space.active(setting)).find((name) => !Object.hasOwn(values, name));
    if (missing !== undefined) throw new InputError(`${place}: ${missing} is active here, so it needs a value`);
    const rule = space.forbids(setting);
    if (rule === undefined) return [setting];
    if (row === 0) throw new InputError(`${place}: the first configuration is the default, and ${rule} forbids it`);
    tell(`${place}: this configuration is left out, as ${rule} forbids it.`);
    return [];
  });
  return { ...search, defaults: first, starts };
}
