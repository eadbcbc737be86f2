// A problem as the address holds it.

import type { Params } from '../../shell/address.ts';
import { gameName, type Limits, numberIn, oneOf, readLink } from '../../shell/link.tsx';

export const KINDS = { longjump: 'Long jump', gap: 'Gap', speed: 'Top speed' } as const;
export const MEDIA = { air: 'In the air', ground: 'On the ground' } as const;

export type Kind = keyof typeof KINDS;

interface Field extends Limits {
  readonly label: string;
  /** Its value when it is left empty, or else what being empty means. */
  readonly unset: number | string;
}

const FASTEST = 20_000;
const numbers = {
  width: { label: 'Width (units)', min: 0, max: 100_000, unset: 'the widest' },
  height: { label: 'Height (units)', min: -4096, max: 4096, unset: 0 },
  strafes: { label: 'Max strafes', min: 1, max: 1000, whole: true, unset: 'no limit' },
  'max-turn': { label: 'Max turn (°/s)', min: 1, max: 1_000_000, unset: 'no limit' },
  runup: { label: 'Run-up (units)', min: 0, max: 100_000, unset: 'no limit' },
  vx: { label: 'Start speed, x', min: -FASTEST, max: FASTEST, unset: 500 },
  vy: { label: 'Start speed, y', min: -FASTEST, max: FASTEST, unset: 0 },
  ticks: { label: 'Ticks', min: 1, max: 1000, whole: true, unset: 88 },
} satisfies Record<string, Field>;

export type FieldName = keyof typeof numbers;

export const FIELDS: Readonly<Record<FieldName, Field>> = numbers;

export const FIELDS_OF: Readonly<Record<Kind, readonly FieldName[]>> = {
  longjump: ['strafes', 'max-turn', 'runup'],
  gap: ['width', 'height', 'strafes', 'max-turn', 'runup'],
  speed: ['vx', 'vy', 'ticks'],
};

const USUAL_GAME: Readonly<Record<Kind, string>> = { longjump: 'simplekz', gap: 'vq3', speed: 'vq3' };

export interface Problem extends Partial<Readonly<Record<FieldName, number>>> {
  readonly problem: Kind;
  readonly game: string;
  /** Only of a top speed. */
  readonly medium?: keyof typeof MEDIA;
}

const CHOICES = {
  problem: oneOf(Object.keys(KINDS) as Kind[]),
  game: gameName,
  medium: oneOf(Object.keys(MEDIA) as (keyof typeof MEDIA)[]),
};

const READERS = {
  ...CHOICES,
  ...(Object.fromEntries(Object.entries(FIELDS).map(([name, limits]) => [name, numberIn(limits)])) as {
    [Name in FieldName]: ReturnType<typeof numberIn>;
  }),
};

/** The names that a link to this kind of problem may hold. */
export const optionsOf = (kind: Kind): readonly string[] => [
  ...['problem', 'game'],
  ...(kind === 'speed' ? ['medium'] : []),
  ...FIELDS_OF[kind],
];

/** With any `errors`, the problem is not the one that was meant, and must not be solved. */
export function readProblem(params: Params): { problem: Problem; errors: string[] } {
  const { values, problems: errors } = readLink(params, READERS);
  const { problem: kind = 'longjump', game = USUAL_GAME[kind], medium = 'air' } = values;
  for (const name of Object.keys(values).filter((given) => !optionsOf(kind).includes(given))) {
    const other = (Object.keys(KINDS) as Kind[]).find((candidate) => optionsOf(candidate).includes(name));
    errors.push(`${name} goes with problem=${other}, and this is problem=${kind}`);
  }
  const given = FIELDS_OF[kind].map((name) => {
    const { unset } = FIELDS[name];
    return [name, values[name] ?? (typeof unset === 'number' ? unset : undefined)];
  });
  const problem = { problem: kind, game, medium: kind === 'speed' ? medium : undefined, ...Object.fromEntries(given) };
  return { problem, errors };
}

export const paramsOf = (problem: Problem): Params =>
  Object.fromEntries(Object.entries(problem).map(([name, value]) => [name, value?.toString()]));

export const isSame = (a: Problem, b: Problem): boolean => JSON.stringify(a) === JSON.stringify(b);
