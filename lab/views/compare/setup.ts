// What is being compared, and its form in the address: `a=vq3,full-beat&b=cpm,half-beat,g_speed:400&seconds=5`.

import { configure, findGame, type Game, games, type Variable } from 'wishdir';
import { trimmed } from 'wishdir/report';
import { describeFrames, findTechnique, forFrameLength } from 'wishdir/strafe';
import type { Params } from '../../shell/address.ts';
import { numberIn, oneOf, readLink } from '../../shell/link.tsx';

/** One line of the plots. */
export interface Entry {
  readonly game: string;
  readonly technique: string;
  /** Some of `optionsOf` its game. */
  readonly changes: Readonly<Record<string, number>>;
}

/** Each entry's name in the address, and so the most there can be. */
export const LETTERS = [...'abcdefghi'];
export const PLOTS = ['race', 'angles', 'sweep'] as const;

const whole = (min: number, max: number, usual: number, about: string): Variable => {
  return { min, max, default: usual, about, whole: true };
};

export const CONDITIONS = {
  seconds: whole(1, 60, 10, 'Time'),
  slick: whole(0, 1, 0, 'Slick ground'),
  speed: whole(50, 2000, 500, 'Speed'),
  heading: whole(0, 90, 0, 'Heading'),
  grounded: whole(0, 1, 0, 'On the ground'),
};
export type Conditions = Readonly<Record<keyof typeof CONDITIONS, number>>;

export const HAND = {
  'max-turn': whole(30, 1440, 360, 'Max turn'),
  'aim-error': { min: 0, max: 15, default: 2, about: 'Aim error' },
};

export interface Setup extends Conditions {
  readonly entries: readonly Entry[];
  readonly plot: (typeof PLOTS)[number];
}

export function optionsOf(game: Game): Readonly<Record<string, Variable>> {
  const msec = { min: 1, max: 100, default: game.tickMsec, about: 'the length of a frame, which sets the frame rate' };
  return { ...HAND, msec, ...game.variables };
}

export const framesASecond = (msec: number): string => `${trimmed(1000 / msec, 1)} fps`;

/** A frame length turns `pmove_fixed` off, unless the entry sets that too. */
export function gameOf({ game, changes }: Entry): Game {
  const variables = Object.entries(changes).filter(([name]) => name in games[game].variables);
  return configure(forFrameLength(games[game], changes.msec), Object.fromEntries(variables));
}

/** What a frame length does depends on `pmove_fixed`, so with one that is always named. */
export function labelOf(entry: Entry, setsFrames = 'msec' in entry.changes): string {
  const { game, technique, changes } = entry;
  const { msec = games[game].tickMsec } = changes;
  const frames = setsFrames ? describeFrames(gameOf({ ...entry, changes: { ...changes, msec } })) : '';
  const changed = Object.entries(changes)
    .filter(([name]) => !frames.includes(name))
    .map(([name, value]) => (name === 'msec' ? `${value} ms a frame (${framesASecond(value)})` : `${name} ${value}`));
  return [games[game].title, technique, ...changed, frames].filter(Boolean).join(', ');
}

const USUAL_ENTRIES: readonly Entry[] = [
  { game: 'vq3', technique: 'forward', changes: {} },
  { game: 'vq3', technique: 'full-beat', changes: {} },
  { game: 'elite-force', technique: 'full-beat', changes: {} },
  { game: 'xonotic', technique: 'full-beat', changes: {} },
];

const READERS = {
  ...Object.fromEntries(LETTERS.map((letter) => [letter, readEntry])),
  ...Object.fromEntries(Object.entries(CONDITIONS).map(([name, limits]) => [name, numberIn(limits)])),
  plot: oneOf(PLOTS),
};

/** Reads all that is sound. Each part that is not is left out, and explained in `problems`. */
export function readSetup(params: Params): { setup: Setup; problems: string[] } {
  const { values, problems } = readLink(params, READERS);
  const given: Readonly<Record<string, unknown>> = values;
  const entries = LETTERS.flatMap((letter) => (given[letter] as Entry | undefined) ?? []);
  const conditions = Object.entries(CONDITIONS).map(([name, option]) => [name, given[name] ?? option.default]);
  const setup = { plot: values.plot ?? PLOTS[0], entries: entries.length > 0 ? entries : USUAL_ENTRIES };
  return { setup: { ...Object.fromEntries(conditions), ...setup }, problems };
}

function readEntry(text: string): Entry {
  const [gameName, techniqueName = 'full-beat', ...rest] = text.split(',');
  const game = findGame(gameName);
  const options = optionsOf(game);
  const changes = rest.map((change) => {
    const [typed, ...value] = change.split(':');
    const name = oneOf(Object.keys(options))(typed.trim(), `${game.title} setting`);
    return [name, numberIn(options[name])(value.join(':'), name)];
  });
  const twice = changes.find(([name], at) => changes.findIndex(([other]) => other === name) < at);
  if (twice) throw new Error(`${twice[0]} is given twice in one entry`);
  return { game: game.name, technique: findTechnique(techniqueName).name, changes: Object.fromEntries(changes) };
}

/** Conditions at their usual values are left out. */
export function paramsOf(setup: Setup): Params {
  const entries = setup.entries.map(({ game, technique, changes }, index) => [
    LETTERS[index],
    [game, technique, ...Object.entries(changes).map((change) => change.join(':'))].join(','),
  ]);
  const conditions = (Object.keys(CONDITIONS) as (keyof Conditions)[])
    .filter((name) => setup[name] !== CONDITIONS[name].default)
    .map((name) => [name, String(setup[name])]);
  return Object.fromEntries([...entries, ['plot', setup.plot], ...conditions]);
}
