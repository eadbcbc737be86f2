import { MAX_COORDINATE } from '../../collision/brush-world.ts';
import { WishdirError } from '../../errors.ts';
import { MIB } from '../format.ts';

export const MAX_RECORDING_BYTES: number = 256 * MIB;
/** Over four hours at 128 a second. */
export const MAX_RECORDING_FRAMES = 2_000_000;

export function checkSize(bytes: Uint8Array): void {
  if (bytes.length <= MAX_RECORDING_BYTES) return;
  throw new WishdirError('too-large', `a demo or replay may be at most ${MAX_RECORDING_BYTES / MIB} MiB`);
}

export function checkFrameCount(count: number, noun: string): void {
  if (count <= MAX_RECORDING_FRAMES) return;
  throw new WishdirError('too-large', `it has ${count} ${noun}, and the most that we read is ${MAX_RECORDING_FRAMES}`);
}

/** Any 32 bits pass for a float, so damage shows as one that no game could hold. `width` values make one `noun`. */
export function checkFloats(values: Float32Array, width: number, noun: string, what: string): void {
  for (let at = 0; at < values.length; at++) {
    if (Math.abs(values[at]) <= MAX_COORDINATE) continue;
    throw new WishdirError('bad-file', `${noun} ${Math.floor(at / width)} is damaged: its ${what} is ${values[at]}`);
  }
}
