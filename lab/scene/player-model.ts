import { CapsuleGeometry, MathUtils, Mesh, type ShaderMaterial } from 'three';
import type { Hull, Triple } from 'wishdir';
import { figureMaterial } from './materials.ts';

export interface Pose {
  readonly origin: Triple;
  readonly yaw: number;
  readonly hull: Hull;
}

/** A see-through player, as large as their hull, with a visor that shows where they look. */
export class PlayerModel extends Mesh<CapsuleGeometry, ShaderMaterial> {
  constructor(colour: string) {
    super(new CapsuleGeometry(0.42, 1.16, 12, 32).rotateX(Math.PI / 2).scale(1, 1, 0.5), figureMaterial(colour));
    this.visible = false;
    this.renderOrder = 2;
  }

  /** `undefined` hides it. */
  set pose(pose: Pose | undefined) {
    this.visible = pose !== undefined;
    if (pose === undefined) return;
    const { origin, yaw, hull } = pose;
    this.position.set(origin[0], origin[1], origin[2] + (hull.mins[2] + hull.maxs[2]) / 2);
    this.scale.set(hull.maxs[0] - hull.mins[0], hull.maxs[1] - hull.mins[1], hull.maxs[2] - hull.mins[2]);
    this.rotation.z = MathUtils.degToRad(yaw);
  }
}
