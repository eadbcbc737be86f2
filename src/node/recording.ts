import { located } from '../errors.ts';
import { isArchiveName, MAX_FILE_BYTES, splitArchivePath } from '../formats/format.ts';
import { readPlainRecording } from '../formats/recording/formats.ts';
import { forcedGame, type RecordedRun, type RecordingOptions } from '../formats/recording/frames.ts';
import { MAX_RECORDING_BYTES } from '../formats/recording/limits.ts';
import { type Path, pathOf, readFileBytes } from './files.ts';

/** Loads a demo or replay as a run. It may be in an archive: `run.dm_68.gz`, `runs.zip` or `runs.zip#name`. */
export async function loadRecording(file: Path, options: RecordingOptions = {}): Promise<RecordedRun> {
  const [path, recording = options.recording] = splitArchivePath(pathOf(file));
  const game = forcedGame(options);
  if (isArchiveName(path)) {
    // Only this loads the unzipper.
    const { readRecording } = await import('../formats/recording/read.ts');
    return readRecording(await readFileBytes(path, MAX_FILE_BYTES), path, { game, recording });
  }
  const bytes = await readFileBytes(path, MAX_RECORDING_BYTES);
  return located(path, () => readPlainRecording(bytes, path, game));
}
