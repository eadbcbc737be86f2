import { type Brush, boxPlanes, brushWorld } from '../collision/brush/brush-world.ts';
import { Surface } from '../collision/contents.ts';
import type { Trace } from '../collision/trace.ts';
import type { World } from '../collision/world.ts';
import { MAX_COORDINATE } from '../collision/world.ts';
import { copy, dot, type Vec3 } from '../math/vec3.ts';
import type { Player } from '../movement/player.ts';

/** A plane is measured from this far in front of it, since a sweep that starts at it cannot tell how near it is. */
const BACK_OFF = 0.5;
/** Distances are rounded to this, so that one surface gives the same plane from tick to tick. */
const DISTANCE_STEP = 1 / 256;
/** A touched plane is extended over a box around the nearest point of a grid this coarse. */
const GRID = 2048;
/** What is known of each contact: its plane, its `Surface` bits, and the middle of its box. */
const STRIDE = 8;

/** Makes worlds that hold only the surfaces which a player already touches, each going on without an edge. */
export class Contacts {
  private found: number[] = [];
  private built: number[] = [];
  private world: World = brushWorld({ brushes: [] });

  /** `trace` sweeps the player's world by their game's rule. */
  around(player: Player, trace: Trace): World {
    const { gap, hover } = player.game;
    trace.hull = player.hull;
    this.found.length = 0;
    for (let axis = 0; axis < 3; axis++) {
      this.traceAlong(player, trace, axis, axis === 2 ? -hover - gap : -2 * gap);
      this.traceAlong(player, trace, axis, 2 * gap);
    }
    const { found, built } = this;
    if (found.length !== built.length || found.some((value, at) => value !== built[at])) {
      this.world = brushWorld({ brushes: toBrushes(found) });
      this.built = found;
      this.found = built;
    }
    return this.world;
  }

  private traceAlong({ origin, hull, game }: Player, trace: Trace, axis: number, reach: number): void {
    const { from, to, normal } = trace;
    copy(from, origin);
    copy(to, origin);
    to[axis] += reach;
    trace.sweep();
    if (trace.fraction === 1 || trace.startSolid || this.has(normal)) return;

    const at = this.found.length;
    let corner = 0;
    for (let k = 0; k < 3; k++) corner += normal[k] * (normal[k] > 0 ? hull.mins[k] : hull.maxs[k]);
    let height = dot(normal, trace.position).value;
    this.found.push(normal[0], normal[1], normal[2], 0, trace.surface);
    for (let k = 0; k < 3; k++) {
      this.found.push(Math.round(origin[k] / GRID) * GRID);
      from[k] = trace.position[k] + normal[k] * BACK_OFF;
      to[k] = trace.position[k] - normal[k] * BACK_OFF;
    }
    trace.sweep();
    if (!trace.startSolid && isSame(normal, this.found, at)) height = dot(normal, trace.position).value;
    this.found[at + 3] = within(Math.round((height + corner - game.gap) / DISTANCE_STEP) * DISTANCE_STEP);
  }

  private has(normal: Vec3): boolean {
    for (let at = 0; at < this.found.length; at += STRIDE) if (isSame(normal, this.found, at)) return true;
    return false;
  }
}

function isSame(normal: Vec3, found: number[], at: number): boolean {
  return normal[0] * found[at] + normal[1] * found[at + 1] + normal[2] * found[at + 2] > 0.9999;
}

function within(coordinate: number): number {
  return Math.max(-MAX_COORDINATE, Math.min(MAX_COORDINATE, coordinate));
}

function toBrushes(found: number[]): Brush[] {
  const brushes: Brush[] = [];
  for (let at = 0; at < found.length; at += STRIDE) {
    const [x, y, z, distance, surface, ...middle] = found.slice(at, at + STRIDE);
    const [low, high] = [-GRID, GRID].map((half) => middle.map((centre) => within(centre + half)));
    brushes.push({
      planes: [...boxPlanes(low, high), [x, y, z, distance]],
      slick: (surface & Surface.slick) !== 0,
      contents: surface & Surface.ladder ? 'ladder' : 'solid',
    });
  }
  return brushes;
}
