// A problem as the address holds it.

import { findGame } from 'wishdir';
import type { Params } from '../../shell/address.ts';

export const KINDS = { longjump: 'Long jump', gap: 'Gap', speed: 'Top speed' } as const;
export const MEDIA = { air: 'In the air', ground: 'On the ground' } as const;

export type Kind = keyof typeof KINDS;

interface Term {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly whole?: boolean;
  /** Its value when it is left empty, or else what being empty means. */
  readonly unset: number | string;
}

const FASTEST = 20_000;
const terms = {
  width: { label: 'Width (units)', min: 0, max: 100_000, unset: 'the widest' },
  height: { label: 'Rise (units)', min: -4096, max: 4096, unset: 0 },
  strafes: { label: 'Most strafes', min: 1, max: 1000, whole: true, unset: 'no limit' },
  'max-turn': { label: 'Most turn (°/s)', min: 1, max: 1_000_000, unset: 'no limit' },
  runup: { label: 'Run-up (units)', min: 0, max: 100_000, unset: 'no limit' },
  vx: { label: 'Start along x', min: -FASTEST, max: FASTEST, unset: 500 },
  vy: { label: 'Start along y', min: -FASTEST, max: FASTEST, unset: 0 },
  ticks: { label: 'Ticks', min: 1, max: 1000, whole: true, unset: 88 },
} satisfies Record<string, Term>;

export type TermName = keyof typeof terms;

export const TERMS: Readonly<Record<TermName, Term>> = terms;

export const TERMS_OF: Readonly<Record<Kind, readonly TermName[]>> = {
  longjump: ['strafes', 'max-turn', 'runup'],
  gap: ['width', 'height', 'strafes', 'max-turn', 'runup'],
  speed: ['vx', 'vy', 'ticks'],
};

const USUAL_GAME: Readonly<Record<Kind, string>> = { longjump: 'simplekz', gap: 'vq3', speed: 'vq3' };

export interface Problem extends Partial<Readonly<Record<TermName, number>>> {
  readonly problem: Kind;
  readonly game: string;
  /** Only of a top speed. */
  readonly medium?: keyof typeof MEDIA;
}

function among<Key extends string>(known: Readonly<Record<Key, string>>, typed: string | undefined): Key {
  const keys = Object.keys(known) as Key[];
  return keys.find((key) => key === typed?.toLowerCase()) ?? keys[0];
}

/** What the controls show, whatever the address holds. */
export function choicesOf(params: Params): Required<Pick<Problem, 'problem' | 'game' | 'medium'>> {
  const problem = among(KINDS, params.problem);
  const medium = among(MEDIA, params.medium);
  try {
    return { problem, medium, game: findGame(params.game ?? USUAL_GAME[problem]).name };
  } catch {
    return { problem, medium, game: USUAL_GAME[problem] };
  }
}

/** A link that makes no sense gets a message, and never the answer to some other question. */
export function readProblem(params: Params): Problem {
  const { problem, medium, game } = choicesOf(params);
  findGame(params.game ?? game);
  if (params.problem && params.problem.toLowerCase() !== problem) refuse('problem', Object.keys(KINDS).join(' or '));
  if (params.medium && params.medium.toLowerCase() !== medium) refuse('medium', Object.keys(MEDIA).join(' or '));
  const numbers = TERMS_OF[problem].map((name) => [name, readTerm(name, params[name]?.trim())]);
  return { problem, game, medium: problem === 'speed' ? medium : undefined, ...Object.fromEntries(numbers) };
}

function readTerm(name: TermName, typed: string | undefined): number | undefined {
  const { min, max, whole, unset } = TERMS[name];
  if (!typed) return typeof unset === 'number' ? unset : undefined;
  const value = Number(typed);
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  return refuse(name, `a ${whole ? 'whole ' : ''}number from ${min} to ${max}`);
}

function refuse(name: string, expected: string): never {
  throw new Error(`"${name}" must be ${expected}`);
}

/** With every term that the problem lacks taken out. */
export function paramsOf(problem: Problem): Params {
  const names = ['problem', 'game', 'medium', ...Object.keys(TERMS)] as (keyof Problem)[];
  return Object.fromEntries(names.map((name) => [name, problem[name]?.toString()]));
}
