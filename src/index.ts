export { type ErrorCode, WishdirError } from './errors.ts';
export * from './games/darkplaces/index.ts';
export * from './games/idtech3/index.ts';
export { findGame, games } from './games/index.ts';
export * from './games/source/index.ts';
export type { Triple, Vec3 } from './math/vec3.ts';
export type { Command } from './movement/command.ts';
export type { GameChanges } from './movement/derive.ts';
export type { TickEvents } from './movement/events.ts';
export { configure, type Game, type Snap } from './movement/game.ts';
export * from './movement/level/index.ts';
export * from './movement/netcode/index.ts';
export { copyPlayer, type Player, step } from './movement/player.ts';
export type { Progress } from './movement/progress.ts';
export { accelerate, type Push } from './movement/push.ts';
export type { Mark, Recording } from './movement/recording.ts';
export {
  type Difference,
  Replay,
  type RunHead,
  simulateRun,
  type Verdict,
  Verifier,
  verifyRun,
} from './movement/replay.ts';
export { type Frame, makeRun, type Run, type Tolerance } from './movement/run.ts';
export type { SettingChanges, Settings, Variable } from './movement/settings.ts';
export { createPlayer, restingHeight, type Start, type State, startAt, stateOf } from './movement/state.ts';
export { type Brush, type BrushWorldData, boxPlanes, brushWorld } from './world/brush-world.ts';
export { type BuiltInWorldName, builtInBrushes, builtInWorld } from './world/built-in.ts';
export { type Hull, hull } from './world/hull.ts';
export { type MeshPart, type MeshWorldData, meshWorld } from './world/mesh-world.ts';
export { openWorld, saveWorld } from './world/saved-world.ts';
export type { Trace } from './world/trace.ts';
export { metresToUnits, UNITS_PER_METRE, unitsToMetres } from './world/units.ts';
export type { Spawn, World } from './world/world.ts';
