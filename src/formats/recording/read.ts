import { asBytes, type Bytes } from '../../bytes.ts';
import { located, quote } from '../../errors.ts';
import { chooseFile, listArchive } from '../archive.ts';
import { isArchiveName, isZipName, withoutGz } from '../format.ts';
import { isRecordingName, readPlainRecording } from './formats.ts';
import { forcedGame, type RecordedRun, type RecordingOptions } from './frames.ts';
import { MAX_RECORDING_BYTES } from './limits.ts';

/**
 * A demo or replay as a run, with one frame for each of its snapshots. It may be in a `.zip` or `.gz`.
 * A demo's protocol is known only by its extension. Errors begin with `fileName`.
 */
export function readRecording(file: Bytes, fileName: string, options: RecordingOptions = {}): RecordedRun {
  const game = forcedGame(options);
  return located(fileName, () => {
    const bytes = asBytes(file, 'bad-usage', 'a demo or replay');
    if (!isArchiveName(fileName)) return readPlainRecording(bytes, fileName, game);
    const files = listArchive(bytes, fileName);
    if (!isZipName(withoutGz(fileName)))
      return readPlainRecording(files[0].read(MAX_RECORDING_BYTES), files[0].path, game);
    const recordings = files.filter(({ path }) => isRecordingName(path));
    const { path, read } = chooseFile(recordings, 'recording', options.recording);
    return located(quote(path), () => readPlainRecording(read(MAX_RECORDING_BYTES), path, game));
  });
}
