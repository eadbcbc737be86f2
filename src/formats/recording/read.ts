import { asBytes, type Bytes } from '../../bytes.ts';
import { locate, WishdirError } from '../../errors.ts';
import type { Game } from '../../movement/game.ts';
import { decodeDemo } from '../demo/decode.ts';
import { demoRun } from '../demo/run.ts';
import { decodeReplay } from '../gokz/decode.ts';
import { hasReplayMagic } from '../gokz/header.ts';
import { replayRun } from '../gokz/run.ts';
import { forcedGame, type RecordedRun, type RecordingOptions } from './frames.ts';

const DEMO_NAME = /\.dm_?(\d+)$/i;
const REPLAY_NAME = /\.replay$/i;
const EXPECTED = 'a Quake 3 family demo (.dm_66 to .dm_91) or a GOKZ .replay';

/** Files that people mistake for a recording, by how they begin. */
const OTHER_KINDS: readonly (readonly [begins: RegExp, kind: string])[] = [
  [/^PK\cC\cD/, 'a zip archive; unpack it first'],
  [/^(Rar!|7z¼¯)/, 'an archive; unpack it first'],
  [/^.\x8b\cH/, 'compressed with gzip; unpack it first'],
  [/^HL2DEMO/, 'a Source engine demo'],
  [/^PBDEMS2/, 'a CS2 demo'],
  [/^[IV]BSP/, 'a map'],
  [/^(ï»¿)?\s*<(!doctype|html)/i, 'a web page'],
  [/^(ï»¿)?[\t\n\r -~]{16}/, 'text'],
];
const SNIFFED_BYTES = 64;

/** Whether a file's name is that of a demo or replay. */
export const isRecordingName = (fileName: string): boolean => DEMO_NAME.test(fileName) || REPLAY_NAME.test(fileName);

/**
 * A Quake 3 family demo or a GOKZ replay as a run, with one frame for each of its snapshots.
 * A demo's protocol is known only by its extension. Errors begin with `fileName`.
 */
export function readRecording(bytes: Bytes, fileName: string, options: RecordingOptions = {}): RecordedRun {
  const game = forcedGame(options);
  try {
    return chooseAndRead(asBytes(bytes, 'bad-usage', 'a demo or replay'), fileName, game);
  } catch (error) {
    throw locate(error, fileName);
  }
}

/** The same, for a caller that names the file in errors itself. */
export function chooseAndRead(bytes: Uint8Array, fileName: string, forced?: Game): RecordedRun {
  if (bytes.length === 0) throw new WishdirError('bad-file', 'the file is empty');
  try {
    if (hasReplayMagic(bytes) || REPLAY_NAME.test(fileName)) return replayRun(decodeReplay(bytes), forced);
    const protocol = DEMO_NAME.exec(fileName)?.[1];
    if (protocol !== undefined) return demoRun(decodeDemo(bytes, Number(protocol)), forced);
    throw new WishdirError('bad-file', `expected ${EXPECTED}; a demo is known only by its extension`);
  } catch (error) {
    // Only now, since a sound demo may begin with any four bytes.
    const kind = error instanceof WishdirError && !hasReplayMagic(bytes) ? otherKind(bytes) : undefined;
    throw kind === undefined ? error : new WishdirError('bad-file', `expected ${EXPECTED}, but it is ${kind}`);
  }
}

function otherKind(bytes: Uint8Array): string | undefined {
  const beginning = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
  return OTHER_KINDS.find(([begins]) => begins.test(beginning))?.[1];
}
