// JSON as people write it, and as we write it.

import { fileCheck as check } from '../check.ts';

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    check.refuse(syntaxFault(text, (error as Error).message));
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
    if (/[[{,]$/.test(text.trimEnd()))
      check.refuse('each line must hold one whole object, {...}, with no list around them');
    throw error;
  }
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
