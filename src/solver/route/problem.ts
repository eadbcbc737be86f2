// What a caller asks, and the checks that it makes sense.

import { usageCheck as check, stateCheck, tooLarge } from '../../check.ts';
import { MAX_COORDINATE, type World } from '../../collision/world.ts';
import { Query } from '../../level/index.ts';
import { createPlayer, type Start } from '../../level/state.ts';
import { step } from '../../level/step.ts';
import type { Triple } from '../../math/vec3.ts';
import type { Command } from '../../movement/command.ts';
import type { Game } from '../../movement/game.ts';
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
  if (typeof from !== 'object' || from === null) check.mustBe('from', '[x, y, z] or a start', from);
  const start = 'length' in from ? { origin: from } : from;
  const { origin, hull } = createPlayer(game, start);
  const free = new Query(game, world).freeSpot(origin, hull);
  const slack = 'length' in from ? LIFT : 0;
  if (free === undefined || distance(free, origin) > slack) {
    const advice = free === undefined ? '' : `; the nearest free spot is ${formatPoint(free)}`;
    stateCheck.refuse(`the start ${formatPoint(origin)} is inside a wall or the floor${advice}`);
  }
  if (!('length' in from)) return from;
  const player = createPlayer(game, { origin: free });
  step(player, {}, world);
  return { origin: free, velocity: [0, 0, 0], onGround: player.onGround && distance(player.origin, free) < game.gap };
}

export function goalOf({ game, world, to, via = [], radius = RADIUS, objective }: RouteProblem, start: Start): Goal {
  check.number('radius', radius, 1, MAX_RADIUS);
  if (objective !== undefined && typeof objective !== 'function') check.mustBe('objective', 'a function', objective);
  if (to === undefined && objective === undefined) check.refuse('a route needs a "to" or an "objective"');
  if (check.list('via', via).length > MAX_WAYPOINTS)
    tooLong(`${via.length} waypoints, over the limit of ${MAX_WAYPOINTS}`);
  if (game.runSpeed < 1) check.refuse('a player without a running speed has no route');

  const points = to === undefined ? via : [...via, to];
  const stops = points.map((point, at) => Array.from(check.point(stopName(at, via), point, MAX_COORDINATE)));
  const way = [createPlayer(game, start).origin, ...stops];
  const length = stops.reduce((sum, stop, at) => sum + distance(way[at], stop), 0);
  if (length > MAX_DISTANCE) tooLong(`at least ${Math.round(length)} units, over the limit of ${MAX_DISTANCE}`);

  const query = new Query(game, world);
  for (const [at, stop] of stops.entries()) {
    if (radius > RADIUS || query.freeSpot(stop, game.crouchedHull) !== undefined) continue;
    check.refuse(`${stopName(at, via)} ${formatPoint(stop)} is deep inside a wall`);
  }
  return { stops: to === undefined ? [...stops, null] : stops, radius, objective };
}

/** As many of the commands to improve as it takes to meet the goal. */
export function knownRoute(problem: RouteProblem, start: Start, goal: Goal): Command[] | undefined {
  const { game, world, via, improve } = problem;
  if (improve === undefined) return undefined;
  check.list('improve', improve);
  const player = createPlayer(game, start);
  let leg = legAfter(goal, player, 0);
  let ticks = 0;
  for (; leg < goal.stops.length; ticks++) {
    const command = improve[ticks];
    if (leg === FORBIDDEN) check.refuse(`the run to improve does what the objective forbids, at tick ${ticks}`);
    if (command === undefined) check.refuse(`the run to improve never reaches ${stopName(leg, via)}`);
    if (ticks === MAX_KNOWN_TICKS) tooLong(`over ${MAX_KNOWN_TICKS} ticks to improve`);
    if ((command.msec ?? game.tickMsec) !== game.tickMsec) {
      check.refuse(
        `tick ${ticks + 1} of the run to improve is ${command.msec} ms, but routes use ticks of ${game.tickMsec} ms`,
      );
    }
    step(player, command, world);
    leg = legAfter(goal, player, leg);
  }
  return improve.slice(0, ticks);
}

export function stopName(leg: number, via: readonly Triple[] = []): string {
  return leg < via.length ? `waypoint ${leg + 1}` : 'the target';
}

export function formatPoint(point: Triple): string {
  return Array.from(point, (value) => Number(value.toFixed(3))).join(',');
}

const tooLong = (size: string): never => tooLarge(`this route has ${size}; solve it in parts`);
