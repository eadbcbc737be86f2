import { forcedGame, type RecordedRun, type RecordingOptions } from '../formats/recording/frames.ts';
import { MAX_RECORDING_BYTES } from '../formats/recording/limits.ts';
import { chooseAndRead } from '../formats/recording/read.ts';
import { loadFile, type Path, pathOf } from './files.ts';

/** Loads a Quake 3 family demo or a GOKZ replay as a run. */
export async function loadRecording(file: Path, options: RecordingOptions = {}): Promise<RecordedRun> {
  const path = pathOf(file);
  const game = forcedGame(options);
  return loadFile(path, MAX_RECORDING_BYTES, (bytes) => chooseAndRead(bytes, path, game));
}
