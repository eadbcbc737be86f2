import type { Collider, SweepRule, Tracer } from '../collider.ts';
import { summarize } from '../solids.ts';
import type { BrushSolids } from './solids.ts';

/** Brushes and patches, as a brush world or a Quake 3 map has them. */
export interface BrushCollider extends Collider {
  readonly kind: 'brushes' | 'map';
  readonly solids: BrushSolids;
}

export function brushCollider(given: BrushSolids): BrushCollider {
  // One order of fields, however they were made, so that V8 sees one kind of object in a sweep.
  const { bounds, contents, index, shapes, firstPlane, planes, axes, surfaces, tree } = given;
  const solids = { bounds, contents, index, shapes, firstPlane, planes, axes, surfaces, tree };
  return {
    kind: tree === null ? 'brushes' : 'map',
    ...summarize(solids, surfaces),
    solids,
    newTracer,
  };
}

function newTracer(this: BrushCollider, rule: SweepRule): Tracer {
  const tracer = rule.brushTracer(this.solids, rule);
  return rule.adapt?.(tracer) ?? tracer;
}
