// How far along +x a player can still get, by speed, heading and the ticks that are left. It tells a beam whether to
// brake, to turn or to gain speed. A tick is the same at every heading, so each move is measured through `step` once
// for each speed, and the table is filled backwards from the last tick.

import { createPlayer } from '../../level/state.ts';
import { cos, hypot } from '../../math/functions.ts';
import { keyAngle } from '../../strafe/steering.ts';
import { distinctPeaks, type MoveFinder } from '../moves.ts';
import type { Problem } from './problem.ts';

/** Speeds lie closer together near zero. Headings go from 0° to 180°, since left and right are alike. */
const SPEEDS = 24;
const HEADINGS = 37;
const CELLS = SPEEDS * HEADINGS;
/** The table reaches one more run speed for every this many ticks, up to two. */
const TICKS_TO_RUN = 50;
/** Past this many ticks, each one adds what the last did. */
const MOST_TICKS = 376;
/** Degrees from the velocity to the wishes that are measured, beside the best. */
const WISHES = [0, 20, 40, 60, 75, 90, 105, 120, 135, 150, 165, 180];
const COSINES = Array.from({ length: HEADINGS }, (_, at) => cos((Math.PI * at) / (HEADINGS - 1)));

/** Where a velocity lies in the table: the cell below it, and its shares of the way to the next speed and heading. */
interface Spot {
  readonly cell: number;
  readonly faster: number;
  readonly further: number;
}

/** One move from one cell: the way that it makes along +x, and where it ends. */
interface Transition {
  readonly from: number;
  readonly way: number;
  readonly to: Spot;
}

type DistanceLeft = (x: number, y: number, ticksLeft: number) => number;

export function distanceTable(problem: Problem, finder: MoveFinder): DistanceLeft {
  const { game, ticks } = problem;
  // Faster players are read off the top two speeds. A short run gains little, and so gets a finer table.
  const topSpeed = hypot(problem.x, problem.y) + game.runSpeed * Math.min(2, 0.5 + ticks / TICKS_TO_RUN) + 1;
  const moves = Array.from({ length: SPEEDS }, (_, at) => movesAt(problem, finder, topSpeed, at)).flat();
  const layers = [new Float64Array(CELLS)];
  for (let left = 1; left <= Math.min(ticks, MOST_TICKS); left++) {
    const layer = new Float64Array(CELLS).fill(-Infinity);
    for (const { from, way, to } of moves) layer[from] = Math.max(layer[from], way + interpolate(layers[left - 1], to));
    layers.push(layer);
  }
  return (x, y, left) => {
    const spot = locate(topSpeed, x, y);
    if (left <= MOST_TICKS) return interpolate(layers[left], spot);
    const last = interpolate(layers[MOST_TICKS], spot);
    return last + (left - MOST_TICKS) * (last - interpolate(layers[MOST_TICKS - 1], spot));
  };
}

/** Each move from each cell of one speed. */
function movesAt(problem: Problem, finder: MoveFinder, topSpeed: number, at: number): Transition[] {
  const { game, start, msec, tickFrom } = problem;
  const speed = (topSpeed * at * at) / ((SPEEDS - 1) * (SPEEDS - 1));
  const player = createPlayer(game, { ...start, velocity: [speed, 0, 0] });
  return distinctPeaks(finder.peaks(player, { msec })).flatMap(({ keys, angle }) =>
    [angle, ...WISHES].flatMap((wish) => {
      const { origin, velocity } = tickFrom(speed, 0, { ...keys, msec, yaw: wish - keyAngle(keys) });
      // A wish that does not turn the velocity does what the one along it does.
      if (wish > 0 && velocity[1] === 0) return [];
      // The move turns left, so from the right of +x it turns towards it.
      return COSINES.map((east, heading) => {
        const north = -Math.sqrt(1 - east * east);
        const to = locate(topSpeed, velocity[0] * east - velocity[1] * north, velocity[0] * north + velocity[1] * east);
        return { from: at * HEADINGS + heading, way: origin[0] * east - origin[1] * north, to };
      });
    }),
  );
}

function locate(topSpeed: number, x: number, y: number): Spot {
  const speed = hypot(x, y);
  const unit = topSpeed / ((SPEEDS - 1) * (SPEEDS - 1));
  const slower = Math.min(SPEEDS - 2, Math.floor(Math.sqrt(speed / unit)));
  const cosine = speed > 0 ? x / speed : 1;
  let heading = 0;
  while (heading < HEADINGS - 2 && cosine < COSINES[heading + 1]) heading++;
  return {
    cell: slower * HEADINGS + heading,
    faster: (speed / unit - slower * slower) / (2 * slower + 1),
    // Distance is nearly linear in the cosine.
    further: (cosine - COSINES[heading]) / (COSINES[heading + 1] - COSINES[heading]),
  };
}

function interpolate(layer: Float64Array, { cell, faster, further }: Spot): number {
  const slow = layer[cell] + further * (layer[cell + 1] - layer[cell]);
  const fast = layer[cell + HEADINGS] + further * (layer[cell + HEADINGS + 1] - layer[cell + HEADINGS]);
  return slow + faster * (fast - slow);
}
