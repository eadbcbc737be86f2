import { tooLarge } from '../../check.ts';
import { MIB } from '../format.ts';
import { MAX_LINE_BYTES, type RunLimits } from './limits.ts';

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface Line {
  /** The first is 1. */
  readonly number: number;
  readonly text: string;
}

export type Lines = AsyncGenerator<Line[], void>;

const LINE_END = /\r\n|\n|\r/;

/** The lines that are not blank, in batches that are never empty. It holds one chunk and one line at a time. */
export async function* linesOf(chunks: Chunks, limits: RunLimits): Lines {
  const decoder = new TextDecoder();
  let number = 1;
  let unfinished = '';
  let afterReturn = false;
  let bytes = 0;
  let bytesAtLastLine = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > limits.bytes) tooLarge(`more than ${limits.bytes / MIB} MiB of text; ${limits.advice}`);
    const text = decoder.decode(chunk, { stream: true });
    if (text === '') continue;
    // A chunk can end between the two characters of a Windows line end.
    const pieces = (afterReturn && text[0] === '\n' ? text.slice(1) : text).split(LINE_END);
    afterReturn = text.endsWith('\r');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() as string;

    const lines: Line[] = [];
    for (const piece of pieces) {
      if (piece !== '' && piece.trim() !== '') lines.push({ number, text: piece });
      number++;
    }
    if (lines.length > 0) {
      bytesAtLastLine = bytes;
      yield lines;
    } else if (bytes - bytesAtLastLine > MAX_LINE_BYTES) {
      tooLarge(`line ${number}: no line of data ends within ${MAX_LINE_BYTES / MIB} MiB`);
    }
  }
  unfinished += decoder.decode();
  if (unfinished.trim() !== '') yield [{ number, text: unfinished }];
}
