import { within } from '../errors.ts';

/** Checks an option, and quotes its name in the message. */
export function checkNumber(name: string, value: number, min: number, max: number): number {
  return within(`"${name}"`, value, min, max);
}
