import { tints } from '../../../scene/scenery.ts';
import type { Traits } from '../traits.ts';
import { type BotScript, halt, paceBot, runBot, withForwardStart } from './bots.ts';
import { type Course, CourseBuilder, DEPTH, FAR, flatWorld, roundUp } from './builder.ts';

const PADS = 12;
/** Room for a longer run-up than the bot needs. */
const APPROACH = 128;
/** The share of each hop that is pad, not gap. */
const PAD_SHARE = 0.42;

/** A pad under each of the pace bot's landings, so the gaps grow as its speed does. */
export function pads({ game, technique }: Traits): Course {
  const flat = flatWorld();
  // It plans as if on the flat, so that it takes the very same path over the pads.
  const hop = withForwardStart(game, flat, (player) => paceBot(technique, { every: 3 })(player, flat));
  const script: BotScript = function* (player) {
    while (player.origin[0] < APPROACH) yield { forward: 1 };
    yield* halt(player);
    yield* hop(player, flat);
  };
  const hops: number[] = [];
  let stray = 0;
  for (const { origin, events } of runBot(game, flat, script)) {
    stray = Math.max(stray, Math.abs(origin[1]));
    if (events.jumped && hops.push(origin[0]) > PADS + 1) break;
  }

  const halfWidth = roundUp(stray + 96, 64);
  const edge = roundUp(hops[0] + 32, 8);
  const course = new CourseBuilder()
    .ground(-DEPTH)
    .pit(-FAR, FAR, -96)
    .platform(-384, edge, halfWidth + 128);
  course.gate('start', edge - 12, halfWidth + 112);
  for (let n = 1; n <= PADS + 1; n++) {
    const reach = (PAD_SHARE * (hops[n] - hops[n - 1])) / 2;
    const [from, to] = [roundUp(hops[n] - reach, 8), roundUp(hops[n] + reach, 8)];
    if (n > PADS) {
      course.platform(from, from + 1024, halfWidth + 128).gate('stop', to, halfWidth + 112);
    } else {
      course.platform(from, to, halfWidth).stripe(from, to, halfWidth, tints.pad);
      for (const y of [halfWidth - 48, 48 - halfWidth])
        course.labels.push({ text: `${n}`, at: [from - 1, y, -28], size: 32 });
    }
  }
  return course.towers(hops[PADS + 1], halfWidth, -DEPTH).finish(script);
}
