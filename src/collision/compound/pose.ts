import { Angle, sinCos } from '../../math/angle.ts';
import { add, copy, dot, subtract, type Triple, type Vec3, vec3 } from '../../math/vec3.ts';
import type { Hull } from '../hull.ts';

const f = Math.fround;

const PITCH = 0;
const YAW = 1;
const ROLL = 2;

const angle = new Angle();
const sines = vec3();
const cosines = vec3();
const scratch = vec3();

/** Where a part of a compound is, and how it is turned about its own origin. */
export class Pose {
  readonly origin: Vec3 = vec3();
  /** Pitch, yaw and roll in degrees. Set them with `turn`. */
  readonly angles: Vec3 = vec3();
  isTurned = false;
  /** The part's own x, y and z axes, as the world sees them. */
  private readonly axes: readonly Vec3[] = [vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)];

  /** As an entity's angles turn it in Quake: about z by yaw, then nose down by pitch, then by roll. */
  turn(angles: Triple): void {
    for (let axis = 0; axis < 3; axis++) {
      this.angles[axis] = angles[axis];
      angle.radians = f(this.angles[axis] * (Math.PI / 180));
      sinCos(angle);
      sines[axis] = angle.sin;
      cosines[axis] = angle.cos;
    }
    this.isTurned = angles[0] !== 0 || angles[1] !== 0 || angles[2] !== 0;
    const { axes } = this;
    axes[0][0] = cosines[PITCH] * cosines[YAW];
    axes[0][1] = cosines[PITCH] * sines[YAW];
    axes[0][2] = -sines[PITCH];
    axes[1][0] = f(f(sines[ROLL] * sines[PITCH]) * cosines[YAW]) - f(cosines[ROLL] * sines[YAW]);
    axes[1][1] = f(f(sines[ROLL] * sines[PITCH]) * sines[YAW]) + f(cosines[ROLL] * cosines[YAW]);
    axes[1][2] = sines[ROLL] * cosines[PITCH];
    axes[2][0] = f(f(cosines[ROLL] * sines[PITCH]) * cosines[YAW]) + f(sines[ROLL] * sines[YAW]);
    axes[2][1] = f(f(cosines[ROLL] * sines[PITCH]) * sines[YAW]) - f(sines[ROLL] * cosines[YAW]);
    axes[2][2] = cosines[ROLL] * cosines[PITCH];
  }

  /** A hull's origin in the part's own coordinates. The hull turns with the part, about its middle. */
  toPart(out: Vec3, origin: Vec3, { centre }: Hull): void {
    if (!this.isTurned) {
      subtract(out, origin, this.origin);
      return;
    }
    add(scratch, origin, centre);
    subtract(scratch, scratch, this.origin);
    for (let axis = 0; axis < 3; axis++) out[axis] = dot(scratch, this.axes[axis]).value - centre[axis];
  }

  /** A direction of the part's own, as the world sees it. */
  directionToWorld(out: Vec3, direction: Vec3): void {
    copy(out, direction);
    if (!this.isTurned) return;
    const { axes } = this;
    copy(scratch, direction);
    for (let axis = 0; axis < 3; axis++) {
      out[axis] = f(f(scratch[0] * axes[0][axis]) + f(scratch[1] * axes[1][axis])) + f(scratch[2] * axes[2][axis]);
    }
  }

  /** A point of the part's own, as the world sees it. */
  pointToWorld(point: Triple): number[] {
    const { origin, axes } = this;
    return [0, 1, 2].map((at) => origin[at] + point[0] * axes[0][at] + point[1] * axes[1][at] + point[2] * axes[2][at]);
  }
}
