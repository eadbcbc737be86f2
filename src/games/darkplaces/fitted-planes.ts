// DarkPlaces does not use a brush's planes as stated. It finds the brush's corners, rounds them to
// float32, and moves each plane out to the furthest one. That shifts a slope by a rounding error.

import { Face, Shape, type World } from '../../collision/world.ts';

const f = Math.fround;

/** A corner this little outside a plane is not cut off by it. */
const ON_PLANE = 1 / 16;
/** Half the side of the square from which each face is cut: larger than any world. */
const HUGE = 1 << 26;

/** How far a plane may move outwards. That is all rounding needs, and a `Clearing` allows for it. */
export const MOST_GROWTH: number = 1 / 1024;

const byWorld = new WeakMap<World, FittedPlanes>();

/** The distances that DarkPlaces gives a world's planes, each solid's worked out when it is first met. */
export class FittedPlanes {
  readonly world: World;
  /** By plane. Call `fit` for a solid before reading its own. */
  readonly distances: Float32Array;
  /** By solid: 1 once it has been fitted. */
  readonly done: Uint8Array;
  /** False if no face of the world is slick, which saves a sweep in each tick on the ground. */
  readonly mayBeSlick: boolean;
  /** The corners of the face being cut, three numbers each, and room for the next cut's. */
  private face: Float64Array = new Float64Array(0);
  private spare: Float64Array = new Float64Array(0);
  private corners = 0;

  /** Shared by all players in that world. */
  static of(world: World): FittedPlanes {
    const fitted = byWorld.get(world) ?? new FittedPlanes(world);
    byWorld.set(world, fitted);
    return fitted;
  }

  private constructor(world: World) {
    this.world = world;
    this.distances = new Float32Array(world.planes.length / 4);
    this.done = new Uint8Array(world.shapes.length);
    this.mayBeSlick = world.faces.some((face) => face & Face.slick);
  }

  fit(solid: number): void {
    const { world, distances } = this;
    const first = world.firstPlane[solid];
    const end = world.firstPlane[solid + 1];
    distances.fill(Number.NEGATIVE_INFINITY, first, end);
    if (world.shapes[solid] === Shape.brush) {
      this.makeRoom(end - first);
      for (let plane = first; plane < end; plane++) {
        this.coverPlane(4 * plane);
        for (let other = first; other < end; other++) if (other !== plane) this.cut(4 * other);
        if (this.corners >= 3) this.reachCorners(first, end);
      }
    }
    for (let plane = first; plane < end; plane++) {
      const stated = world.planes[4 * plane + 3];
      // What has no corners, such as a piece of a patch, keeps the planes that it came with.
      const hasCorners = distances[plane] > Number.NEGATIVE_INFINITY;
      distances[plane] = hasCorners ? Math.min(distances[plane], stated + MOST_GROWTH) : stated;
    }
    this.done[solid] = 1;
  }

  /** Each cut adds at most one corner to the first four. */
  private makeRoom(planes: number): void {
    if (this.face.length >= 3 * (planes + 4)) return;
    this.face = new Float64Array(6 * (planes + 4));
    this.spare = new Float64Array(6 * (planes + 4));
  }

  /** Starts a face as a huge square, seen along the axis that its plane faces most. */
  private coverPlane(at: number): void {
    const { face } = this;
    const { planes } = this.world;
    let main = 0;
    for (let axis = 1; axis < 3; axis++) if (Math.abs(planes[at + axis]) > Math.abs(planes[at + main])) main = axis;
    const across = (main + 1) % 3;
    const along = (main + 2) % 3;
    for (let corner = 0; corner < 4; corner++) {
      const u = corner < 2 ? -HUGE : HUGE;
      const v = corner === 0 || corner === 3 ? -HUGE : HUGE;
      face[3 * corner + across] = u;
      face[3 * corner + along] = v;
      face[3 * corner + main] = (planes[at + 3] - u * planes[at + across] - v * planes[at + along]) / planes[at + main];
    }
    this.corners = 4;
  }

  /** Keeps the part of the face that is inside a plane. */
  private cut(at: number): void {
    const { face, spare, corners } = this;
    const { planes } = this.world;
    const x = planes[at];
    const y = planes[at + 1];
    const z = planes[at + 2];
    let kept = 0;
    for (let corner = 0; corner < corners; corner++) {
      const a = 3 * corner;
      const b = 3 * ((corner + 1) % corners);
      const here = face[a] * x + face[a + 1] * y + face[a + 2] * z - planes[at + 3];
      const next = face[b] * x + face[b + 1] * y + face[b + 2] * z - planes[at + 3];
      if (here <= ON_PLANE) for (let axis = 0; axis < 3; axis++) spare[kept++] = face[a + axis];
      if (Math.min(here, next) < -ON_PLANE && Math.max(here, next) > ON_PLANE) {
        const share = here / (here - next);
        for (let axis = 0; axis < 3; axis++) spare[kept++] = face[a + axis] + share * (face[b + axis] - face[a + axis]);
      }
    }
    this.face = spare;
    this.spare = face;
    this.corners = kept / 3;
  }

  private reachCorners(first: number, end: number): void {
    const { face, distances } = this;
    const { planes } = this.world;
    for (let corner = 0; corner < 3 * this.corners; corner += 3) {
      const x = f(face[corner]);
      const y = f(face[corner + 1]);
      const z = f(face[corner + 2]);
      for (let plane = first; plane < end; plane++) {
        const at = 4 * plane;
        const reach = f(f(f(x * planes[at]) + f(y * planes[at + 1])) + f(z * planes[at + 2]));
        if (reach > distances[plane]) distances[plane] = reach;
      }
    }
  }
}
