import { BoxGeometry, CapsuleGeometry, Group, MathUtils, Mesh, MeshBasicMaterial } from 'three';
import type { Hull, Triple } from 'wishdir';

export interface Pose {
  readonly origin: Triple;
  readonly yaw: number;
  readonly hull: Hull;
}

/** A see-through player, as large as their hull, with a visor that shows where they look. */
export class Figure extends Group {
  private readonly skin: MeshBasicMaterial;
  private readonly visor = new MeshBasicMaterial({ color: '#141824', transparent: true });

  constructor(color: string) {
    super();
    this.skin = new MeshBasicMaterial({ color, transparent: true, depthWrite: false });
    const body = new CapsuleGeometry(0.42, 1.16, 6, 16).rotateX(Math.PI / 2).scale(1, 1, 0.5);
    const visor = new BoxGeometry(0.3, 0.56, 0.08).translate(0.33, 0, 0.3);
    this.add(new Mesh(body, this.skin), new Mesh(visor, this.visor));
    this.visible = false;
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

  /** It fades as the camera nears, so that it never blocks the view. */
  set distance(units: number) {
    this.skin.opacity = 0.7 * MathUtils.smoothstep(units, 32, 128);
    this.visor.opacity = this.skin.opacity;
  }
}
