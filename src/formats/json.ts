// What the readers of our two JSON formats share.

import { type ErrorCode, quote, unknownName, WishdirError } from '../errors.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export function refuse(cause: string, code: ErrorCode = 'bad-file'): never {
  throw new WishdirError(code, cause);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse(syntaxFault(text, (error as Error).message));
  }
}

function syntaxFault(text: string, message: string): string {
  if (text.includes('\0')) return 'this is not UTF-8 text; if it is UTF-16, save it again as UTF-8';
  const [, word] = /[:,[]\s{0,9}(-?(?:NaN|Infinity|inf))\b/i.exec(text) ?? [];
  if (word !== undefined) return `${word} is not a finite number`;
  const [cause] = message.replace(/\s+/g, ' ').split(/ (?:in JSON )?at position| is not valid JSON/);
  const [, position] = /at position (\d+)/.exec(message) ?? [];
  if (position === undefined) return `not valid JSON: ${cause}`;
  const linesBefore = text.slice(0, Number(position)).split('\n');
  const line = text.trimEnd().includes('\n') ? `line ${linesBefore.length}, ` : '';
  return `not valid JSON at ${line}column ${linesBefore[linesBefore.length - 1].length + 1}: ${cause}`;
}

export function asObject(value: unknown, what: string): JsonObject {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as JsonObject;
  return refuse(`${what} must be an object, {...}, not ${quote(value)}`);
}

/** An object with no keys but the `known` ones, since a misspelt key that is ignored gives a wrong result. */
export function withKeys(value: unknown, what: string, known: readonly string[], code?: ErrorCode): JsonObject {
  const object = asObject(value, what);
  for (const key in object) if (!known.includes(key)) refuse(`in ${what}, ${unknownName('key', key, known)}`, code);
  return object;
}

/** The number with the fewest decimals that is the same float32. */
export function shortFloat(value: number): number {
  const exact = Math.fround(value);
  // Powers of ten are exact up to here.
  for (let scale = 1; scale <= 1e22; scale *= 10) {
    const short = Math.round(exact * scale) / scale;
    if (Math.fround(short) === exact) return short;
  }
  return exact;
}
