import { located } from '../errors.ts';
import { isArchiveName, MAX_FILE_BYTES, splitArchivePath } from '../formats/format.ts';
import { isRecordingName, readPlainRecording } from '../formats/recording/formats.ts';
import { forcedGame, type RecordedRun, type RecordingOptions } from '../formats/recording/frames.ts';
import { MAX_RECORDING_BYTES } from '../formats/recording/limits.ts';
import { type Path, pathOf, readFileBytes } from './files.ts';

/** Loads a demo or replay as a run. It may be in an archive: `run.dm_68.gz`, `runs.zip` or `runs.zip#name`. */
export function loadRecording(file: Path, options: RecordingOptions = {}): Promise<RecordedRun> {
  return new RecordingLoader().load(file, options);
}

/** Keeps the last archive, so that going through its recordings reads it once. */
export class RecordingLoader {
  private archive: { readonly path: string; readonly bytes: Uint8Array } | undefined;

  async load(file: Path, options: RecordingOptions): Promise<RecordedRun> {
    const [path, recording = options.recording] = splitArchivePath(pathOf(file));
    const game = forcedGame(options);
    if (isArchiveName(path)) {
      // Only an archive loads the unzipper.
      const { readRecording } = await import('../formats/recording/read.ts');
      return readRecording(await this.bytesOf(path), path, { game, recording });
    }
    const bytes = await readFileBytes(path, MAX_RECORDING_BYTES);
    return located(path, () => readPlainRecording(bytes, path, game));
  }

  /** The paths by which `load` finds each recording of a `.zip`. */
  async list(zip: string): Promise<string[]> {
    const { listArchive } = await import('../formats/archive.ts');
    const files = listArchive(await this.bytesOf(zip), zip).filter(({ path }) => isRecordingName(path));
    return files.length === 1 ? [zip] : files.map(({ path }) => `${zip}#${path}`).sort();
  }

  private async bytesOf(path: string): Promise<Uint8Array> {
    if (this.archive?.path !== path) this.archive = { path, bytes: await readFileBytes(path, MAX_FILE_BYTES) };
    return this.archive.bytes;
  }
}
