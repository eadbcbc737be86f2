export type { Tier } from '../movement/jump-stats.ts';
export {
  type Account,
  CAUSES,
  type Cause,
  INTERRUPTIONS,
  type Interruption,
  type Losses,
  mainCause,
} from './causes.ts';
export { type Analysis, analyzeRun, Coach, type CoachOptions } from './coach.ts';
export type { Jump, Takeoff } from './flight.ts';
export type { Habit } from './habits.ts';
export { type MeasuredJump, measureJump } from './jump-meter.ts';
export type { JumpType, KzStats } from './jump-stats.ts';
export { type Comparison, compareRuns, type RoutePoint, type Section } from './route.ts';
export type { GainZone, Score } from './scorer.ts';
export type { Strafe } from './strafes.ts';
export type { AnalyzedTick } from './tick.ts';
export type { SetApart } from './totals.ts';
export type { RunPoint } from './track.ts';
