import { tints } from '../../../scene/scenery.ts';
import type { Traits } from '../traits.ts';
import { fly, halt, type Pilot, pacer, withForwardStart } from './pilot.ts';
import { type Course, DEPTH, FAR, flatWorld, Plan, roundUp } from './plan.ts';

const PADS = 12;
/** Room for a longer run-up than the bot needs. */
const APPROACH = 128;
/** The share of each hop that is pad, not gap. */
const PAD_SHARE = 0.42;

/** A pad under each of the pacer's landings, so the gaps grow as its speed does. */
export function pads({ game, technique }: Traits): Course {
  const flat = flatWorld();
  // It plans as if on the flat, so that it takes the very same path over the pads.
  const hop = withForwardStart(game, flat, (player) => pacer(technique, { every: 3 })(player, flat));
  const pilot: Pilot = function* (player) {
    while (player.origin[0] < APPROACH) yield { forward: 1 };
    yield* halt(player);
    yield* hop(player, flat);
  };
  const hops: number[] = [];
  let stray = 0;
  for (const { origin, events } of fly(game, flat, pilot)) {
    stray = Math.max(stray, Math.abs(origin[1]));
    if (events.jumped && hops.push(origin[0]) > PADS + 1) break;
  }

  const halfWidth = roundUp(stray + 96, 64);
  const edge = roundUp(hops[0] + 32, 8);
  const plan = new Plan()
    .ground(-DEPTH)
    .pit(-FAR, FAR, -96)
    .platform(-384, edge, halfWidth + 128);
  plan.gate('start', edge - 12, halfWidth + 112);
  for (let n = 1; n <= PADS + 1; n++) {
    const reach = (PAD_SHARE * (hops[n] - hops[n - 1])) / 2;
    const [from, to] = [roundUp(hops[n] - reach, 8), roundUp(hops[n] + reach, 8)];
    if (n > PADS) {
      plan.platform(from, from + 1024, halfWidth + 128).gate('stop', to, halfWidth + 112);
    } else {
      plan.platform(from, to, halfWidth).stripe(from, to, halfWidth, tints.pad);
      for (const y of [halfWidth - 48, 48 - halfWidth])
        plan.labels.push({ text: `${n}`, at: [from - 1, y, -28], size: 32 });
    }
  }
  return plan.towers(hops[PADS + 1], halfWidth, -DEPTH).finish(pilot);
}
