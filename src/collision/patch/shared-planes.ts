import { tooLarge } from '../../check.ts';
import { cross, dot, normalize, subtract, type Vec3, vec3 } from '../../math/vec3.ts';
import type { Plane } from '../brush/solids.ts';
import { along, type Border, heightOver, match, NEAR, ROUNDING_PER_UNIT } from './plane.ts';

/** ioquake3's own limit. */
const MAX_PATCH_PLANES = 4096;

/**
 * The planes of one patch. Quake 3 takes the first listed plane that is nearly the one it wants,
 * so the order in which planes are asked for decides the shape of the patch.
 */
export class SharedPlanes {
  private readonly list: Plane[] = [];
  /** The listed planes by the whole number nearest to their distance from the origin, as positions in the list. */
  private readonly byDistance = new Map<number, number[]>();
  private readonly normal = vec3();
  private readonly edge = vec3();

  get count(): number {
    return this.list.length;
  }

  /** The plane through three points, or null if they are in line. */
  through(p: Vec3, q: Vec3, s: Vec3): Plane | null {
    const { list, normal, edge } = this;
    subtract(normal, s, p);
    subtract(edge, q, p);
    cross(normal, normal, edge);
    if (normalize(normal).value === 0) return null;
    const x = p[0];
    const y = p[1];
    const z = p[2];
    const surelyOff = 2 * NEAR + (Math.abs(x) + Math.abs(y) + Math.abs(z)) * ROUNDING_PER_UNIT;
    for (let at = 0; at < list.length; at++) {
      const plane = list[at];
      const roughHeight = x * plane[0] + y * plane[1] + z * plane[2] - plane[3];
      if (roughHeight > surelyOff || roughHeight < -surelyOff) continue;
      if (isOn(plane, q) && isOn(plane, s) && isOn(plane, p) && along(plane, normal) >= 0) return plane;
    }
    return this.add([normal[0], normal[1], normal[2], dot(p, normal).value]);
  }

  /** The first listed plane that matches `wanted` either way round. It is listed if there is none. */
  matching(wanted: Plane): Border {
    for (const at of this.byDistance.get(Math.round(Math.abs(wanted[3]))) ?? []) {
      const sign = match(this.list[at], wanted);
      if (sign !== 0) return { plane: this.list[at], flipped: sign < 0 };
    }
    return { plane: this.add(wanted), flipped: false };
  }

  private add(plane: Plane): Plane {
    const at = this.list.push(plane) - 1;
    if (at === MAX_PATCH_PLANES) tooLarge(`it needs over ${MAX_PATCH_PLANES} planes`);
    // A plane near the line between two whole numbers is filed under both.
    const distance = Math.abs(plane[3]);
    for (let key = Math.round(distance - NEAR); key <= Math.round(distance + NEAR); key++) {
      const filed = this.byDistance.get(key);
      if (filed) filed.push(at);
      else this.byDistance.set(key, [at]);
    }
    return plane;
  }
}

function isOn(plane: Plane, point: Vec3): boolean {
  return Math.abs(heightOver(plane, point)) <= NEAR;
}
