import type { Command, Player } from 'wishdir';
import { tints } from '../../../scene/scenery.ts';
import type { Traits } from '../traits.ts';
import { msecOf, runBot } from './bots.ts';
import { type Course, CourseBuilder, DEPTH, FAR, roundUp } from './builder.ts';

const EDGE = 256;
/** The ridge lies to the right of the start and a little below it. Its faces fall 4 in 3, too steep to stand on. */
const RIDGE_Y = -144;
const RIDGE_Z = -16;
const NORMAL_Y = 0.8;
const NORMAL_Z = 0.6;
const SURF_MSEC = 8000;
/** Some games push too weakly in the air to hold a line, and their ride ends once they have slid this far down. */
const DEEPEST_SLIDE = 900;

const runOf = (drop: number): number => (drop * NORMAL_Z) / NORMAL_Y;

/** Leans into the ramp whenever it slips. */
function* script({ origin, velocity }: Player): Iterable<Command> {
  while (origin[0] < EDGE) yield { forward: 1 };
  for (;;) yield { right: origin[1] > 0 || velocity[1] > 0 ? 1 : 0 };
}

export function surf({ game }: Traits): Course {
  const layOut = (end: number, drop: number): CourseBuilder =>
    new CourseBuilder()
      .block([-256, -128, -32], [EDGE, 128, 0])
      .trigger([EDGE - 32, -112, 0], [EDGE, 112, 8], { launch: { velocity: [2.5 * game.runSpeed, 0, 40] } })
      .block(
        [EDGE + 64, RIDGE_Y - runOf(drop), RIDGE_Z - drop],
        [end, RIDGE_Y + runOf(drop), RIDGE_Z],
        {},
        [1, -1].map((side) => [0, side * NORMAL_Y, NORMAL_Z, side * NORMAL_Y * RIDGE_Y + NORMAL_Z * RIDGE_Z]),
      );

  let [x, z] = [0, 0];
  for (const player of runBot(game, layOut(FAR, 4096).build(), script)) {
    [x, z] = [player.origin[0], Math.min(z, player.origin[2])];
    if (msecOf(player) > SURF_MSEC || z < -DEEPEST_SLIDE) break;
  }

  const end = Math.max(2 * EDGE, roundUp(x, 128) - 128);
  const drop = roundUp(320 - z, 128);
  const floor = RIDGE_Z - drop;
  const halfWidth = runOf(drop) + 512;
  const course = layOut(end, drop).ground(floor - DEPTH);
  course.gate('start', EDGE - 64, 112).stripe(EDGE - 32, EDGE, 112, tints.launch);
  course.platform(end, end + 2048, halfWidth, floor, RIDGE_Y).pit(-FAR, FAR, floor - 96);
  course.trigger([end, RIDGE_Y - halfWidth, floor], [end + 4, RIDGE_Y + halfWidth, 256], { timer: 'stop' });
  course.labels.push({ text: 'FINISH', colour: tints.finish, size: 160, at: [end, RIDGE_Y, 400] });
  return course.finish(script, floor);
}
