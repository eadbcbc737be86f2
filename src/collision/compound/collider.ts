import type { Triple } from '../../math/vec3.ts';
import { boundsOf, buildBoxIndex, enclose } from '../box-index.ts';
import type { Collider, SweepRule, Tracer } from '../collider.ts';
import { ANY_CONTENTS, Contents, Surface } from '../contents.ts';
import type { Solids } from '../solids.ts';
import { Pose } from './pose.ts';
import { CompoundTracer } from './tracer.ts';

/** A collider within a compound. */
export interface Part {
  readonly collider: Collider;
  /** Where it is, unless a tracer is given `Poses`. */
  readonly pose: Pose;
  /** The bounds of everywhere that it can be. */
  readonly range: Float32Array;
  /** Its liquids and ladders count for nothing. */
  readonly solidOnly: boolean;
}

/** Tells a tracer where the parts are now. */
export interface Poses {
  poseOf(part: number): Pose;
}

/** A base that stays where it is, and parts that are moved and turned. */
export interface CompoundCollider extends Collider {
  readonly kind: 'compound';
  readonly base: Collider;
  readonly parts: readonly Part[];
  /** The parts' ranges, indexed. */
  readonly ranges: Solids;
  newTracer(rule: SweepRule, poses?: Poses): Tracer;
}

/** A part that never moves. */
export function fixedPart(collider: Collider, origin: Triple, angles: Triple): Part {
  const pose = new Pose();
  pose.origin.set(origin);
  pose.turn(angles);
  const corners = Array.from({ length: 8 }, (_, corner) =>
    pose.pointToWorld([0, 1, 2].map((axis) => collider.bounds[axis + 3 * ((corner >> axis) & 1)])),
  );
  return { collider, pose, range: Float32Array.from(boundsOf(corners)), solidOnly: false };
}

export function compoundCollider(base: Collider, parts: readonly Part[]): CompoundCollider {
  const boxes = new Float32Array(6 * parts.length);
  const bounds = base.bounds.slice();
  let { solidCount, contents, surfaces } = base;
  for (const [at, { collider, range, solidOnly }] of parts.entries()) {
    boxes.set(range, 6 * at);
    enclose(bounds, 0, range, 0);
    solidCount += collider.solidCount;
    contents |= collider.contents & ~(solidOnly ? Contents.liquid : 0);
    surfaces |= collider.surfaces & ~(solidOnly ? Surface.ladder : 0);
  }
  const ranges = {
    bounds: boxes,
    contents: new Int32Array(parts.length).fill(ANY_CONTENTS),
    index: buildBoxIndex(boxes),
  };
  return { kind: 'compound', solidCount, bounds, contents, surfaces, base, parts, ranges, newTracer };
}

function newTracer(this: CompoundCollider, rule: SweepRule, poses?: Poses): Tracer {
  return new CompoundTracer(this, rule, poses ?? { poseOf: (part) => this.parts[part].pose });
}
