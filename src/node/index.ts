export { type LoadedCfg, loadCfg } from './cfg.ts';
export type { Path } from './files.ts';
export { type PoolOptions, workerPool } from './pool.ts';
export { loadRecording } from './recording.ts';
export { type LoadRunOptions, loadRun, openRun } from './run.ts';
export { type SaveRunOptions, saveRun } from './save-run.ts';
export { type LoadWorldOptions, loadLevel, loadWorld } from './world.ts';
export { type WriteWholeOptions, writeWhole } from './write-whole.ts';
