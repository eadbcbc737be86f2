export type ErrorCode =
  | 'unknown-game'
  | 'bad-setting'
  | 'bad-command'
  | 'bad-state'
  | 'bad-world'
  /** An argument or option that makes no sense. */
  | 'bad-usage'
  /** A file that is empty, cut, corrupt or of the wrong kind. */
  | 'bad-file'
  /** A sound file that we cannot use, such as a map of another engine. */
  | 'unsupported'
  /** Input past a stated limit. */
  | 'too-large'
  /** A file that cannot be opened or written. */
  | 'io';

/** Every failure that input can cause. The message is one line: where, then why. */
export class WishdirError extends Error {
  override readonly name = 'WishdirError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Puts a place (a file, a line, a brush) before the message of one of our errors. Others pass unchanged. */
export function locate(error: unknown, place: string): unknown {
  if (!(error instanceof WishdirError)) return error;
  return new WishdirError(error.code, `${place}: ${error.message}`, { cause: error.cause });
}

/**
 * Does some work, and puts a place before the message of any error of ours that it throws or rejects with.
 * In a hot loop, give a function, so that the place is put into words only after an error.
 */
export function located<Result>(place: string | (() => string), work: () => Result): Result {
  const rethrow = (error: unknown): never => {
    throw locate(error, typeof place === 'string' ? place : place());
  };
  try {
    const result = work();
    return result instanceof Promise ? (result.catch(rethrow) as Result) : result;
  } catch (error) {
    return rethrow(error);
  }
}

const LONGEST_QUOTE = 60;

/** A user's value as it should stand in a message: quoted if text, short, and on one line. */
export function quote(value: unknown): string {
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  const text = typeof value === 'string' ? JSON.stringify(value) : String(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** The message for a name that is not `known`, with the nearest one if it looks like a slip. */
export function unknownName(kind: string, name: string, known: readonly string[]): string {
  const typed = name.slice(0, LONGEST_QUOTE).toLowerCase();
  const distances = known.map((candidate) => editDistance(typed, candidate.toLowerCase()));
  const least = Math.min(...distances);
  const isSlip = least <= Math.max(2, Math.ceil(typed.length / 3));
  const hint = isSlip ? `did you mean "${known[distances.indexOf(least)]}"?` : `expected one of ${known.join(', ')}`;
  return `unknown ${kind} ${quote(name)}; ${hint}`;
}

/** Levenshtein's. It is written out so that the core imports no package. */
function editDistance(from: string, to: string): number {
  let above = Array.from({ length: to.length + 1 }, (_, column) => column);
  for (let row = 0; row < from.length; row++) {
    const next = [row + 1];
    for (let column = 0; column < to.length; column++) {
      next.push(Math.min(next[column] + 1, above[column + 1] + 1, above[column] + Number(from[row] !== to[column])));
    }
    above = next;
  }
  return above[to.length];
}
