// Whether a planned jump really crosses a gap.

import { hullWidth } from '../../analysis/jump-meter.ts';
import type { Game } from '../../movement/game.ts';
import { type Gap, gapWorld, isOnFarBlock, TOEHOLD, USUAL_SIZE } from './blocks.ts';
import { type Jump, perform } from './perform.ts';
import type { Plan } from './plan.ts';

/** Widths are found in steps of one over this. */
const STEPS_A_UNIT = 100;
/** A plan's own reach is off by far less than this many units. */
const DOUBT = 8;
/** How many take-off points are tried, from the edge back to the one that only just reaches. */
const TAKEOFF_POINTS = 8;

/** The plan as a run that ends on the far block, if it does when it takes off `back` units before the last moment. */
function cross(game: Game, plan: Plan, gap: Gap, back: number): Jump | undefined {
  const half = hullWidth(game) / 2;
  const about = `across a gap ${gap.width} units wide, to a height of ${gap.height}, in ${game.name}`;
  // No tick of a run-up is longer than those of the flight.
  const extent = (plan.reach * plan.commands.length) / (plan.commands.length - plan.takeoff);
  const size = USUAL_SIZE * Math.max(1, Math.ceil((2 * extent) / USUAL_SIZE));
  const jump = perform(game, plan, half - TOEHOLD - back, gapWorld(gap, size), about);
  const end = jump?.run.frames.at(-1)?.state;
  return end && isOnFarBlock(game, end.origin, gap) ? jump : undefined;
}

export interface Crossing extends Gap {
  readonly plan: Plan;
}

/** The widest gap that any of the plans really crosses. */
export function widestCrossing(game: Game, plans: readonly Plan[], height: number): Crossing | undefined {
  let widest: Crossing | undefined;
  for (const plan of plans) {
    const expected = plan.reach + hullWidth(game);
    let low = Math.max(0, Math.floor((expected - DOUBT) * STEPS_A_UNIT)) - 1;
    let high = Math.ceil((expected + DOUBT) * STEPS_A_UNIT);
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      const gap = { width: middle / STEPS_A_UNIT, height };
      const isCrossed = cross(game, plan, gap, 0) !== undefined;
      if (isCrossed && gap.width > (widest?.width ?? -1)) widest = { ...gap, plan };
      [low, high] = isCrossed ? [middle, high] : [low, middle];
    }
  }
  return widest;
}

/** A crossing of a gap that is `spare` units narrower than the widest. A high ledge needs an earlier take-off. */
export function easyCrossing(game: Game, plan: Plan, gap: Gap, spare: number): Jump | undefined {
  let best: Jump | undefined;
  for (let point = 0; point <= TAKEOFF_POINTS; point++) {
    const jump = cross(game, plan, gap, (Math.max(0, spare - TOEHOLD) * point) / TAKEOFF_POINTS);
    // One that keeps its speed is a better proof than one that scrapes up the far wall.
    if (jump !== undefined && jump.figures.max > (best?.figures.max ?? -1)) best = jump;
  }
  return best;
}
