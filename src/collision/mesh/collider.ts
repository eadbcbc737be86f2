import type { Collider, SweepRule, Tracer } from '../collider.ts';
import { summarize } from '../solids.ts';
import { MeshTracer } from './tracer.ts';
import type { MeshSolids } from './triangles.ts';

export interface MeshCollider extends Collider {
  readonly kind: 'mesh';
  readonly solids: MeshSolids;
}

export function meshCollider(given: MeshSolids): MeshCollider {
  // One order of fields, however they were made, so that V8 sees one kind of object in a sweep.
  const { bounds, contents, index, corners, planes, planeOf, partOf, surfaces } = given;
  const solids = { bounds, contents, index, corners, planes, planeOf, partOf, surfaces };
  return { kind: 'mesh', ...summarize(solids, surfaces), solids, newTracer };
}

function newTracer(this: MeshCollider, rule: SweepRule): Tracer {
  const tracer = new MeshTracer(this.solids, rule);
  return rule.adapt?.(tracer) ?? tracer;
}
