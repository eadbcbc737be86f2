// From a survey's places to signposts: for each cell, where to head and how far the goal is from there.

import type { World } from '../../collision/world.ts';
import { Query } from '../../level/index.ts';
import type { Triple } from '../../math/vec3.ts';
import type { Game } from '../../movement/game.ts';
import { CELL, cellOf } from './cell.ts';
import { distance, type Goal } from './goal.ts';
import { Heap } from './heap.ts';
import type { Link, Place, Survey } from './survey.ts';

/**
 * A signpost's numbers: the point to head for, the distance from there to the goal, and the post to follow `next`
 * on nearing that point, or else once `carried` from it by a pad or a teleporter.
 */
export const Post = { x: 0, y: 1, z: 2, rest: 3, next: 4, carried: 5, size: 6 } as const;
export const NO_POST = -1;

/** A straight way is checked for a floor at about this spacing, but at no more than this many points. */
const FLOOR_SPACING = 2 * CELL;
const FLOOR_CHECKS = 24;
/** How far a floor may lie below a straight way. */
const DIP = 40;

/** Plain data, for any thread. */
export interface Guide {
  /** The cell of each post. Posts nearer to the goal come first. */
  readonly cells: Int32Array;
  readonly posts: Float32Array;
}

interface Sign {
  readonly place: Place;
  readonly aim: Triple;
  readonly rest: number;
  readonly next?: number;
  readonly carried?: number;
}

/** Dijkstra's search back from the goal. A post points as far along the way as can be walked in a straight line. */
export function makeGuide(game: Game, world: World, goal: Goal, survey: Survey): Guide {
  const query = new Query(game, world);
  const signs: Sign[] = [];
  const best = new Map<Place, number>();
  const open = new Heap<{ link: Link; to: number }>();
  const done = new Set<Place>();

  const settle = (sign: Sign): void => {
    const { place, aim, rest } = sign;
    const toGo = distance(place.origin, aim) + rest;
    done.add(place);
    for (const link of place.links) {
      const total = toGo + link.length;
      if (done.has(link.from) || total >= (best.get(link.from) ?? Number.POSITIVE_INFINITY)) continue;
      best.set(link.from, total);
      open.push({ link, to: signs.length }, total);
    }
    signs.push(sign);
  };

  const signFor = ({ from: place, via, length }: Link, to: number): Sign => {
    const onward = signs[to];
    const { origin, leg } = onward.place;
    const rest = distance(origin, onward.aim) + onward.rest;
    if (via !== undefined) return { place, aim: via, rest: rest + length, carried: to };
    if (leg !== place.leg) return { place, aim: goal.stops[place.leg] ?? origin, rest };
    return isWalkable(query, game, place.origin, onward.aim)
      ? { ...onward, place }
      : { place, aim: origin, rest, next: to };
  };

  for (const place of survey.places.values()) {
    if (place.leg === goal.stops.length) settle({ place, aim: place.origin, rest: 0 });
  }
  for (let entry = open.pop(); entry !== undefined; entry = open.pop()) {
    if (!done.has(entry.link.from)) settle(signFor(entry.link, entry.to));
  }
  const posts = new Float32Array(Post.size * signs.length);
  for (const [at, { aim, rest, next = NO_POST, carried = NO_POST }] of signs.entries()) {
    posts.set([aim[0], aim[1], aim[2], rest, next, carried], Post.size * at);
  }
  return { cells: Int32Array.from(signs, ({ place }) => cellOf(place.origin, place.leg)), posts };
}

// Scratch space, set anew by each use.
const near = [0, 0, 0];
const far = [0, 0, 0];

/** Whether nothing higher than a stair stands between two points. */
export function isClear(query: Query, { stepHeight }: Game, from: Triple, to: Triple): boolean {
  for (let axis = 0; axis < 3; axis++) {
    near[axis] = from[axis] + (axis === 2 ? stepHeight : 0);
    far[axis] = to[axis] + (axis === 2 ? stepHeight : 0);
  }
  const hit = query.box(near, far);
  return !hit.startSolid && distance(hit.position, far) < CELL / 2;
}

function isWalkable(query: Query, game: Game, from: Triple, to: Triple): boolean {
  if (!isClear(query, game, from, to)) return false;
  const checks = Math.min(Math.ceil(distance(from, to) / FLOOR_SPACING), FLOOR_CHECKS);
  for (let check = 1; check < checks; check++) {
    for (let axis = 0; axis < 3; axis++) {
      near[axis] = from[axis] + ((to[axis] - from[axis]) * check) / checks;
      far[axis] = near[axis];
    }
    near[2] += game.stepHeight;
    far[2] -= DIP;
    if (query.box(near, far).fraction === 1) return false;
  }
  return true;
}
