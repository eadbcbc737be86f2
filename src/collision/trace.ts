import { copy, type Vec3, vec3 } from '../math/vec3.ts';
import { type Hull, POINT } from './hull.ts';
import { Nearby, NOWHERE } from './nearby.ts';
import type { World } from './world.ts';

/** How far short of a plane Quake 3 stops a sweep. A map's tree is walked with the same slack. */
export const QUAKE3_GAP = 0.125;

/**
 * A box's sweep through a world: the question, the answer, and the memory of what is nearby.
 * Each engine family supplies `sweep`, since each stops a box in its own way.
 */
export abstract class Trace {
  world: World = NOWHERE;
  hull: Hull = POINT;
  readonly from: Vec3 = vec3();
  readonly to: Vec3 = vec3();

  /** The share of the move that was made, 0 to 1. */
  fraction = 0.5;
  /** Where the origin stopped. */
  readonly position: Vec3 = vec3();
  /** Of the plane that was hit; zero if none was. */
  readonly normal: Vec3 = vec3();
  /** The `Face` bits of that plane. */
  face = 0;
  startSolid = false;
  /** The whole move lies inside one solid. */
  allSolid = false;

  /** A level answers for it, with platforms that its `world` lacks, so no other trace may sweep in its place. */
  standsIn = false;

  readonly nearby: Nearby = new Nearby();

  /** Sweeps `hull` from `from` to `to`, and fills in the answer. */
  abstract sweep(): void;

  /** Sweeps between two points. */
  between(from: Vec3, to: Vec3): void {
    copy(this.from, from);
    copy(this.to, to);
    this.sweep();
  }

  /** Whether `hull` has room at a point. */
  fitsAt(point: Vec3): boolean {
    this.between(point, point);
    return !this.startSolid;
  }
}
