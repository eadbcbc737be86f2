export { type Aim, wrapDegrees } from './aim.ts';
export { Bot, type BotCommand, type BotOptions } from './bot.ts';
export type { Side } from './curve.ts';
export { describeFrames, forFrameLength, freeSteps, sweepLengths } from './frames.ts';
export type { Human } from './human.ts';
export type { Keys } from './steering.ts';
export { bestAngle, bestKeys, gainAt, type KeyedAim, Strafer, strafeZones } from './strafer.ts';
export { findTechnique, hoppingTechniques, type Technique, techniques } from './techniques.ts';
export { type GroundOptions, testGround } from './test-ground.ts';
export { jumpHeight, runTrial, type TrackPoint, type Trial, type TrialOptions } from './trial.ts';
export {
  type SideAngles,
  type SnapZone,
  type YawRange,
  type Zone,
  type ZoneKind,
  type Zones,
  zoneAt,
} from './zones.ts';
