import { worldCheck } from '../../check.ts';
import type { Triple } from '../../math/vec3.ts';
import { boundsOf } from '../box-index.ts';
import { brushWorld, materialOf } from '../brush/brush-world.ts';
import type { Collider } from '../collider.ts';
import { Contents } from '../contents.ts';
import { facesOf } from '../faces.ts';
import { meshWorld } from '../mesh/mesh-world.ts';
import { MAX_COORDINATE } from '../world.ts';
import type { Part } from './collider.ts';
import { Pose } from './pose.ts';

/** Where a part that never moves is put. */
export interface Placement {
  /** Where its own origin goes. */
  readonly origin?: Triple;
  /** Pitch, yaw and roll in degrees, about that point. */
  readonly angles?: Triple;
  /** The player's box turns with it, as with Quake 3's movers. Otherwise a turned part becomes triangles. */
  readonly turnsHull?: boolean;
}

export function fixedPart(collider: Collider, { origin = [0, 0, 0], angles = [0, 0, 0], turnsHull }: Placement): Part {
  const pose = new Pose();
  pose.origin.set(worldCheck.point('origin', origin, MAX_COORDINATE));
  pose.turn(worldCheck.point('angles', angles, MAX_COORDINATE));
  const corners = Array.from({ length: 8 }, (_, corner) =>
    pose.pointToWorld([0, 1, 2].map((axis) => collider.bounds[axis + 3 * ((corner >> axis) & 1)])),
  );
  const upright = worldCheck.flag('turnsHull', turnsHull) || !pose.isTurned ? undefined : asTriangles(collider, pose);
  return { collider, pose, upright, range: Float32Array.from(boundsOf(corners)), solidOnly: false };
}

/** What `fixedPart` makes this part from. `spell` gives each float32 as it is to stand there. */
export function placementOf({ pose, upright }: Part, spell: (value: number) => number = Number): Placement {
  const turnsHull = (pose.isTurned && upright === undefined) || undefined;
  return { origin: Array.from(pose.origin, spell), angles: Array.from(pose.angles, spell), turnsHull };
}

/** A brush has bevels only for a box that lies along its own axes. Triangles need none. */
function asTriangles(collider: Collider, pose: Pose): Collider {
  const bySurface = new Map<number, number[]>();
  for (const { corners, contents, surface } of facesOf(collider, pose)) {
    if ((contents & Contents.blocking) === 0) continue;
    const positions = bySurface.get(surface) ?? [];
    bySurface.set(surface, positions);
    for (let at = 2; at < corners.length; at++) positions.push(...corners[0], ...corners[at - 1], ...corners[at]);
  }
  const parts = [...bySurface].map(([surface, positions]) => ({ positions, ...materialOf(Contents.solid, surface) }));
  return (parts.length > 0 ? meshWorld({ parts, spawns: [] }) : brushWorld({ brushes: [] })).collider;
}
