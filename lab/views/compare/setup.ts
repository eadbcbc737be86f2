// What is being compared, and its form in the address: `a=vq3,full-beat&b=cpm,half-beat,g_speed:400&seconds=5`.

import { findGame, type Game, games, type Variable } from 'wishdir';
import { findTechnique } from 'wishdir/strafe';
import type { Params } from '../../shell/address.ts';

/** One line of the plots. */
export interface Entry {
  readonly game: string;
  readonly technique: string;
  /** Some of `knobsOf` its game. */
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
  'max-turn': whole(30, 1440, 360, 'Fastest turn'),
  'aim-error': { min: 0, max: 15, default: 2, about: 'Aim error' },
};

export interface Setup extends Conditions {
  readonly entries: readonly Entry[];
  readonly plot: (typeof PLOTS)[number];
}

export function knobsOf(game: Game): Readonly<Record<string, Variable>> {
  const msec = { min: 1, max: 100, default: game.tickMsec, about: 'the length of a frame, ms' };
  return { ...HAND, msec, ...game.variables };
}

export function allows({ min, max, whole }: Variable, value: number): boolean {
  return value >= min && value <= max && (!whole || Number.isInteger(value));
}

export function labelOf({ game, technique, changes }: Entry): string {
  return [games[game].title, technique, ...Object.entries(changes).map((change) => change.join(' '))].join(', ');
}

const USUAL_ENTRIES: readonly Entry[] = [
  { game: 'vq3', technique: 'forward', changes: {} },
  { game: 'vq3', technique: 'full-beat', changes: {} },
  { game: 'elite-force', technique: 'full-beat', changes: {} },
  { game: 'xonotic', technique: 'full-beat', changes: {} },
];

const LONGEST_PART = 2000;
const LONGEST_QUOTE = 40;

const quote = (text: string): string => `"${text.slice(0, LONGEST_QUOTE)}${text.length > LONGEST_QUOTE ? '…' : ''}"`;

/** Reads all that is sound. Each part that is not is left out, and explained in `problems`. */
export function readSetup(params: Params): { setup: Setup; problems: string[] } {
  const conditions = Object.fromEntries(Object.entries(CONDITIONS).map(([name, knob]) => [name, knob.default]));
  const entries: Entry[] = [];
  const problems: string[] = [];
  let plot: Setup['plot'] = PLOTS[0];
  for (const [typed, text] of Object.entries(params)) {
    if (text === undefined) continue;
    const name = typed.toLowerCase();
    try {
      if (text.length > LONGEST_PART) throw new Error(`it is over ${LONGEST_PART} letters long`);
      if (LETTERS.includes(name)) entries[LETTERS.indexOf(name)] = readEntry(text);
      else if (name === 'plot') plot = readPlot(text);
      else if (Object.hasOwn(CONDITIONS, name))
        conditions[name] = readNumber('it', CONDITIONS[name as keyof Conditions], text);
      else throw new Error('Compare has no such part');
    } catch (error) {
      problems.push(`${quote(typed)}: ${(error as Error).message}`);
    }
  }
  const given = entries.filter(Boolean);
  return {
    setup: { ...(conditions as Conditions), plot, entries: given.length > 0 ? given : USUAL_ENTRIES },
    problems,
  };
}

function readPlot(text: string): Setup['plot'] {
  const plot = PLOTS.find((known) => known === text.toLowerCase());
  if (plot === undefined) throw new Error(`it must be one of ${PLOTS.join(', ')}, not ${quote(text)}`);
  return plot;
}

function readEntry(text: string): Entry {
  const [gameName, techniqueName = 'full-beat', ...rest] = text.split(',');
  const game = findGame(gameName);
  const knobs = knobsOf(game);
  const changes = rest.map((change) => {
    const [typed, ...value] = change.split(':');
    const name = Object.keys(knobs).find((known) => known.toLowerCase() === typed.trim().toLowerCase());
    if (name === undefined) throw new Error(`${game.title} has no setting ${quote(typed)}`);
    return [name, readNumber(name, knobs[name], value.join(':'))];
  });
  return { game: game.name, technique: findTechnique(techniqueName).name, changes: Object.fromEntries(changes) };
}

function readNumber(name: string, knob: Variable, text: string): number {
  if (text.trim() !== '' && allows(knob, Number(text))) return Number(text);
  throw new Error(
    `${name} must be a ${knob.whole ? 'whole ' : ''}number from ${knob.min} to ${knob.max}, not ${quote(text)}`,
  );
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
