// The two level courses: as long as the pace bot gets in a given time, and wider than it strays.

import type { Game, World } from 'wishdir';
import { techniques } from 'wishdir/strafe';
import { distanceMarks } from '../../../scene/scenery.ts';
import type { Traits } from '../traits.ts';
import { type BotScript, msecOf, paceBot, runBot } from './bots.ts';
import { type Course, CourseBuilder, DEPTH, FAR, flatWorld, roundUp } from './builder.ts';

const START = 256;
const FIELD_MSEC = 10_000;
const SLICK_MSEC = 7000;
const MARK = 512;

function measureLane(game: Game, world: World, script: BotScript, msec: number): { length: number; halfWidth: number } {
  let [x, stray] = [0, 0];
  for (const player of runBot(game, world, script)) {
    x = player.origin[0];
    stray = Math.max(stray, Math.abs(player.origin[1]));
    if (msecOf(player) > msec) break;
  }
  return { length: Math.min(FAR / 2, roundUp(Math.max(x, 2 * MARK), MARK)), halfWidth: roundUp(stray + 320, 128) };
}

export function field({ game, technique }: Traits): Course {
  const script = paceBot(technique);
  const { length, halfWidth } = measureLane(game, flatWorld(), script, FIELD_MSEC);
  const half = halfWidth + 256;
  const course = new CourseBuilder().ground(0).gate('start', START, half).gate('stop', length, half);
  course.mark(distanceMarks(length - MARK, MARK, half - 256));
  return course.towers(length, half, 0).finish(script);
}

export function slick({ game, technique }: Traits): Course {
  const ice = (halfWidth: number, end: number): CourseBuilder =>
    new CourseBuilder()
      .platform(-384, START, halfWidth)
      .block([START, -halfWidth, -DEPTH], [end, halfWidth, 0], { slick: true });
  const draft = ice(FAR, FAR).build();
  // In some games a side key alone gains most on ice, in others a diagonal does, and in yet others only hopping.
  const { script, length, halfWidth } = [techniques.slick, { ...technique, jump: 'never' as const }, technique]
    .map((way) => paceBot(way, { fromX: START }))
    .map((tried) => ({ script: tried, ...measureLane(game, draft, tried, SLICK_MSEC) }))
    .reduce((best, other) => (other.length > best.length ? other : best));

  const end = length + 1024;
  const course = ice(halfWidth, length).platform(length, end, halfWidth).ground(-DEPTH).pit(-FAR, FAR, -96);
  for (const y of [-halfWidth - 32, halfWidth]) course.block([-384, y, -DEPTH], [end, y + 32, 32]);
  course.gate('start', START, halfWidth).gate('stop', length, halfWidth);
  course.mark(distanceMarks(length - MARK, MARK, halfWidth - 128));
  return course.towers(length, halfWidth, -DEPTH).finish(script);
}
