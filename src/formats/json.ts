// What the readers of our two JSON formats share.

import { isRemark } from '../check.ts';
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

/** The engines' own messages differ, and rarely name the usual causes. */
function syntaxFault(text: string, message: string): string {
  if (text.includes('\0')) return 'this is not UTF-8 text; save UTF-16 again as UTF-8, and convert a demo first';
  const word = /(?<=[:,[]\s{0,99})-?(NaN|Infinity|inf)(?=\s*[,\]}])/i.exec(text);
  if (word !== null) return `${word[0]} is not a finite number (${placeIn(text, word.index)})`;
  const comment = /(?<=(^|[,{}[\]])[ \t]{0,99})(\/\/|\/\*|#)/m.exec(text);
  const [, position = comment?.index] = /at position (\d+)/.exec(message) ?? [];
  const place = position === undefined ? '' : ` at ${placeIn(text, Number(position))}`;
  const [cause] = message.replace(/\s+/g, ' ').split(/ (?:in JSON )?at position| is not valid JSON/);
  return `not valid JSON${place}: ${Number(position) === comment?.index ? 'it has no comments' : cause}`;
}

function placeIn(text: string, position: number): string {
  const linesBefore = text.slice(0, position).split('\n');
  const line = text.trimEnd().includes('\n') ? `line ${linesBefore.length}, ` : '';
  return `${line}column ${linesBefore[linesBefore.length - 1].length + 1}`;
}

/** One line of JSON Lines. */
export function parseJsonLine(text: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    if (/[[{,]$/.test(text.trimEnd())) refuse('each line must hold one whole object, {...}, with no list around them');
    throw error;
  }
}

export function asObject(value: unknown, what: string): JsonObject {
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value as JsonObject;
  return refuse(`${what} must be an object, {...}, not ${quote(value)}`);
}

/** An object with no keys but remarks and the `known` ones, since a misspelt key that is ignored gives a wrong result. */
export function withKeys(value: unknown, what: string, known: readonly string[], code?: ErrorCode): JsonObject {
  const object = asObject(value, what);
  for (const key in object) {
    if (!known.includes(key) && !isRemark(key)) refuse(`in ${what}, ${unknownName('key', key, known)}`, code);
  }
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
