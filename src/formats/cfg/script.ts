// The syntax of a console script, which DarkPlaces and Source both have from Quake.

export interface ScriptCommand {
  /** Counted from 1. */
  readonly line: number;
  /** The command's name, then its arguments, without their quotes. */
  readonly words: readonly string[];
}

/** A comment, a semicolon, the start of a quoted word, or a plain word. */
const TOKEN = /\/\/|;|"|[^\s;"]+/g;

export function* scriptCommands(text: string): Generator<ScriptCommand> {
  let line = 0;
  for (const row of text.split(/\r\n?|\n/)) {
    line++;
    for (const words of splitRow(row)) if (words.length > 0) yield { line, words };
  }
}

function* splitRow(row: string): Generator<string[]> {
  let words: string[] = [];
  for (let at = 0; ; ) {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(row)?.[0];
    at = TOKEN.lastIndex;
    if (token === undefined || token === '//') break;
    if (token === ';') {
      yield words;
      words = [];
    } else if (token === '"') {
      const end = closingQuote(row, at);
      words.push(row.slice(at, end));
      at = end + 1;
    } else {
      // Slashes within a word start no comment, as in an address, but the games read `320//note` as 320.
      words.push(token.replace(/^([-+.\d]+)\/\/.*/, '$1'));
    }
  }
  yield words;
}

/** A quote that is never closed ends with its line. */
function closingQuote(row: string, from: number): number {
  let at = from;
  while (at < row.length && row[at] !== '"') at += row[at] === '\\' ? 2 : 1;
  return at;
}
