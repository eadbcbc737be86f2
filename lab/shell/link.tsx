// Reads a view's options from a link, and names each part that it cannot read.

import type { JSX } from 'preact';
import { findGame, quote, unknownName } from 'wishdir';
import type { Params } from './address.ts';

/** Gives an option's value, or throws a message for the user. */
export type Reader<Value> = (text: string, name: string) => Value;

type Values<Readers> = { [Name in keyof Readers]?: Readers[Name] extends Reader<infer Value> ? Value : never };

const LONGEST_VALUE = 2000;
const MOST_SHOWN = 5;

export const oneOf =
  <Value extends string>(known: readonly Value[]): Reader<Value> =>
  (text, name) => {
    const value = known.find((candidate) => candidate.toLowerCase() === text.toLowerCase());
    if (value === undefined) throw new Error(unknownName(name, text, known));
    return value;
  };

export interface Limits {
  readonly min: number;
  readonly max: number;
  readonly whole?: boolean;
}

export const isWithin = ({ min, max, whole }: Limits, value: number): boolean =>
  value >= min && value <= max && (!whole || Number.isInteger(value));

export const numberIn =
  (limits: Limits): Reader<number> =>
  (text, name) => {
    if (text.trim() !== '' && isWithin(limits, Number(text))) return Number(text);
    const { min, max, whole } = limits;
    throw new Error(`${name} must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}, not ${quote(text)}`);
  };

export const gameName: Reader<string> = (text) => findGame(text).name;

/** An option that is empty counts as left out. One that cannot be read is left out too, and is in `problems`. */
export function readLink<Readers extends Readonly<Record<string, Reader<unknown>>>>(
  params: Params,
  readers: Readers,
): { values: Values<Readers>; problems: string[] } {
  const values: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const [name, text] of Object.entries(params)) {
    if (text === undefined) continue;
    try {
      if (!Object.hasOwn(readers, name)) throw new Error(unknownName('option', name, Object.keys(readers)));
      if (text.length > LONGEST_VALUE) throw new Error(`${name} is over ${LONGEST_VALUE} characters long`);
      if (text.trim() !== '') values[name] = readers[name](text.trim(), name);
    } catch (error) {
      problems.push((error as Error).message);
    }
  }
  return { values: values as Values<Readers>, problems };
}

/** `outcome` says what the view did about them. */
export function LinkProblems(props: { problems: readonly string[]; outcome?: string }): JSX.Element | null {
  const { problems, outcome = 'and is left out' } = props;
  if (problems.length === 0) return null;
  return (
    <div class="callout problem link-problems" role="alert">
      Part of this link could not be read, {outcome}:
      <ul>
        {problems.slice(0, MOST_SHOWN).map((problem) => (
          <li key={problem}>{problem}</li>
        ))}
        {problems.length > MOST_SHOWN && <li>and {problems.length - MOST_SHOWN} more</li>}
      </ul>
    </div>
  );
}
