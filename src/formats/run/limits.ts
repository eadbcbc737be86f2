import { MAX_BRUSH_JSON_BYTES } from '../brush-json.ts';
import { MIB } from '../format.ts';

/** How much of a run is taken. Frames are counted after repeating, and bytes after inflating. */
export interface RunLimits {
  readonly frames: number;
  /** Those after the header that are not blank. */
  readonly lines: number;
  readonly bytes: number;
  /** What to do about a longer run. */
  readonly advice: string;
}

/** Nine days at 125 Hz. Memory does not grow with these; they only bound the wait. */
export const STREAMED: RunLimits = { frames: 100_000_000, lines: 100_000_000, bytes: 65_536 * MIB, advice: 'split it' };

/** What fits a JavaScript heap of 2 GB: a line takes some 240 bytes, and a repeat 16. */
export const WHOLE: RunLimits = { frames: 20_000_000, lines: 5_000_000, bytes: 384 * MIB, advice: 'stream it instead' };

/** Of one line with the blank ones before it. A header may hold a whole brush world. */
export const MAX_LINE_BYTES: number = MAX_BRUSH_JSON_BYTES;
