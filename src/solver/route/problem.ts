// What a caller asks, and the checks that it makes sense.

import { MAX_COORDINATE } from '../../collision/brush-world.ts';
import type { World } from '../../collision/world.ts';
import { quote, WishdirError } from '../../errors.ts';
import { Query } from '../../level/index.ts';
import { createPlayer, type Start } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Triple } from '../../math/vec3.ts';
import type { Command } from '../../movement/command.ts';
import type { Game } from '../../movement/game.ts';
import { checkNumber } from '../../strafe/check.ts';
import { distance, FORBIDDEN, type Goal, legAfter, type Objective } from './goal.ts';

const RADIUS = 32;
const MAX_RADIUS = 4096;
const MAX_WAYPOINTS = 64;
/** Three minutes at a Quake player's run, and the width of the largest maps. */
const MAX_DISTANCE = 65_536;
const MAX_KNOWN_TICKS = 100_000;
/** A start that only touches the floor, as a map's spawn points may, is lifted by no more than this. */
const LIFT = 1;

export interface RouteProblem {
  readonly game: Game;
  readonly world: World;
  /** An origin to start from at rest, or a whole start. */
  readonly from: Triple | Start;
  /** Where the player's origin must come. It may be left out if there is an `objective`. */
  readonly to?: Triple;
  /** Points to pass first, in order. */
  readonly via?: readonly Triple[];
  /** How near counts, for every point: 32 units by default. */
  readonly radius?: number;
  readonly objective?: Objective;
  /** Commands that already do it from `from`. The answer is never slower. */
  readonly improve?: readonly Command[];
}

export function startOf({ game, world, from }: RouteProblem): Start {
  if (typeof from !== 'object' || from === null) refuse(`"from" must be [x, y, z] or a start, not ${quote(from)}`);
  const start = 'length' in from ? { origin: from } : from;
  const { origin, hull } = createPlayer(game, start);
  const free = new Query(game, world).freeSpot(origin, hull);
  const slack = 'length' in from ? LIFT : 0;
  if (free === undefined || distance(free, origin) > slack) {
    const advice = free === undefined ? '' : `; the nearest free spot is ${formatPoint(free)}`;
    throw new WishdirError('bad-state', `the start ${formatPoint(origin)} is inside a wall or the floor${advice}`);
  }
  if (!('length' in from)) return from;
  const probe = createPlayer(game, { origin: free });
  step(probe, {}, world);
  return { origin: free, velocity: [0, 0, 0], onGround: probe.onGround && distance(probe.origin, free) < game.gap };
}

export function goalOf({ game, world, to, via = [], radius = RADIUS, objective }: RouteProblem, start: Start): Goal {
  checkNumber('radius', radius, 1, MAX_RADIUS);
  if (objective !== undefined && typeof objective !== 'function') refuse('"objective" must be a function');
  if (to === undefined && objective === undefined) refuse('a route needs a "to" or an "objective"');
  if (!Array.isArray(via)) refuse(`"via" must be a list of points, not ${quote(via)}`);
  if (via.length > MAX_WAYPOINTS) tooLarge(`${via.length} waypoints, over the limit of ${MAX_WAYPOINTS}`);
  if (game.runSpeed < 1) refuse('a player without a running speed has no route');

  const named = via.map((point, at) => ({ name: `waypoint ${at + 1}`, point }));
  if (to !== undefined) named.push({ name: 'the target', point: to });
  const stops = named.map(({ name, point }) => pointOf(name, point));
  const way = [createPlayer(game, start).origin, ...stops];
  const length = stops.reduce((sum, stop, at) => sum + distance(way[at], stop), 0);
  if (length > MAX_DISTANCE) tooLarge(`at least ${Math.round(length)} units, over the limit of ${MAX_DISTANCE}`);

  const query = new Query(game, world);
  for (const [at, stop] of stops.entries()) {
    if (radius > RADIUS || query.freeSpot(stop, game.crouchedHull) !== undefined) continue;
    refuse(`${named[at].name} ${formatPoint(stop)} is deep inside a wall`);
  }
  return { stops: to === undefined ? [...stops, null] : stops, radius, objective };
}

/** As many of the commands to improve as it takes to meet the goal. */
export function knownRoute({ game, world, improve }: RouteProblem, start: Start, goal: Goal): Command[] | undefined {
  if (improve === undefined) return undefined;
  if (!Array.isArray(improve)) refuse(`"improve" must be a list of commands, not ${quote(improve)}`);
  const player = createPlayer(game, start);
  let leg = legAfter(goal, player, 0);
  let ticks = 0;
  for (; leg < goal.stops.length; ticks++) {
    const command = improve[ticks];
    if (leg === FORBIDDEN) refuse(`the run to improve does what the objective forbids, at tick ${ticks}`);
    if (command === undefined) {
      refuse(`the run to improve never reaches ${leg < goal.stops.length - 1 ? `waypoint ${leg + 1}` : 'the target'}`);
    }
    if (ticks === MAX_KNOWN_TICKS) tooLarge(`over ${MAX_KNOWN_TICKS} ticks to improve`);
    if ((command.msec ?? game.tickMsec) !== game.tickMsec) {
      refuse(
        `tick ${ticks + 1} of the run to improve is ${command.msec} ms, but routes use ticks of ${game.tickMsec} ms`,
      );
    }
    step(player, command, world);
    leg = legAfter(goal, player, leg);
  }
  return improve.slice(0, ticks);
}

function pointOf(name: string, point: Triple): number[] {
  const numbers = point?.length === 3 ? Array.from(point) : [Number.NaN];
  if (numbers.every((value) => typeof value === 'number' && Math.abs(value) <= MAX_COORDINATE)) return numbers;
  refuse(`${name} must be three numbers within ±${MAX_COORDINATE}`);
}

export function formatPoint(point: Triple): string {
  return Array.from(point, (value) => Number(value.toFixed(3))).join(',');
}

function refuse(cause: string): never {
  throw new WishdirError('bad-usage', cause);
}

function tooLarge(size: string): never {
  throw new WishdirError('too-large', `this route has ${size}; solve it in parts`);
}
