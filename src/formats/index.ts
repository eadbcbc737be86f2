export { type ArchivedFile, listArchive } from './archive.ts';
export { readBrushJson } from './brush-json.ts';
export { type Cfg, type CfgFile, type OpenCfg, readCfg } from './cfg/index.ts';
export { type ScriptCommand, scriptCommands } from './cfg/script.ts';
export { type Cell, csvRow } from './csv.ts';
export { type Demo, decodeDemo } from './demo/decode.ts';
export { isArchiveName } from './format.ts';
export { type GlbMesh, type GlbOptions, type GlbPart, readGlb, readGlbMesh } from './gltf/index.ts';
export { decodeReplay, type Replay } from './gokz/decode.ts';
export {
  extractPk3Map,
  listPk3Maps,
  type MapSurfaces,
  readBsp,
  readBspEntities,
  readBspLevel,
  readBspSurfaces,
  readPk3,
} from './map/index.ts';
export { isWorldName, type ReadWorldOptions, readWorld, type WorldContents } from './read-world.ts';
export { isRecordingName } from './recording/formats.ts';
export type { RecordedRun, RecordingOptions } from './recording/frames.ts';
export { readRecording } from './recording/read.ts';
export type { ReadOptions } from './run/header.ts';
export { type RunStream, readRun, streamRun } from './run/read.ts';
export { runTableWriter } from './run/table.ts';
export { type RunWriter, runWriter, type WriteOptions, writeRun } from './run/write.ts';
