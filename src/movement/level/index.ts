export type { Launch, LevelData, Platform, Stop, Teleport, Trigger } from './data.ts';
export type { LevelEvents } from './events.ts';
export { knockback } from './knockback.ts';
export { createLevel, isLevel, type Level } from './level.ts';
export { freeStart, type Hit, Query } from './query.ts';
