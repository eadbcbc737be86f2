export { readBrushJson } from './brush-json.ts';
export { type Cfg, type CfgFile, type OpenCfg, readCfg } from './cfg/index.ts';
export { extractPk3Map, listPk3Maps, type MapSurfaces, readBsp, readBspSurfaces, readPk3 } from './map/index.ts';
export type { ReadOptions } from './run/header.ts';
export { type RunStream, readRun, streamRun } from './run/read.ts';
export { runTableWriter } from './run/table.ts';
export { type RunWriter, runWriter, type WriteOptions, writeRun } from './run/write.ts';
