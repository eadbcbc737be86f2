// A glTF mesh's triangles.

import { fileCheck, worldCheck } from '../../check.ts';
import { cornersOf } from '../../collision/mesh/parts.ts';
import { metresToUnits } from '../../collision/units.ts';
import { type mat4, Primitive } from '../../vendor/gltf-transform.ts';

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

/** None for points and lines. */
export function triangleCount(primitive: Primitive): number {
  const corners = (primitive.getIndices() ?? primitive.getAttribute('POSITION'))?.getCount() ?? 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

/** Nine numbers a triangle, in the mesh's own space. */
export function readCorners(primitive: Primitive): Float32Array {
  const vertices = primitive.getAttribute('POSITION');
  if (vertices?.getType() !== 'VEC3') fileCheck.refuse('its positions are not three numbers each');
  const listed = primitive.getIndices()?.getArray();
  const mode = primitive.getMode();
  const positions = new Float32Array(9 * triangleCount(primitive));
  const vertex = [0, 0, 0];
  for (let corner = 0; corner < positions.length / 3; corner++) {
    const at = mode === TRIANGLES ? corner : sharedCorner(mode, Math.floor(corner / 3), corner % 3);
    const number = listed ? listed[at] : at;
    if (!(Number.isInteger(number) && number >= 0 && number < vertices.getCount())) {
      worldCheck.refuse(`index ${at} is ${number}, but there are ${vertices.getCount()} vertices`);
    }
    // This undoes any quantisation.
    vertices.getElement(number, vertex);
    for (let axis = 0; axis < 3; axis++) positions[3 * corner + axis] = vertex[axis];
  }
  return positions;
}

function sharedCorner(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLE_FAN) return corner === 0 ? 0 : triangle + corner;
  return triangle + (triangle % 2 === 0 ? corner : 2 - corner);
}

/** Joins lists of corners into one, in game units. */
export function placeCorners(lists: readonly Float32Array[], matrix: mat4, unitsPerMetre: number): Float32Array {
  const positions = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  const point = new Float64Array(3);
  let end = 0;
  for (const list of lists) {
    for (let at = 0; at < list.length; at += 3) {
      for (let axis = 0; axis < 3; axis++) {
        const turned = matrix[axis] * list[at] + matrix[axis + 4] * list[at + 1] + matrix[axis + 8] * list[at + 2];
        point[axis] = turned + matrix[axis + 12];
      }
      metresToUnits(point, point, unitsPerMetre);
      for (let axis = 0; axis < 3; axis++) positions[end++] = point[axis];
    }
  }
  // This refuses what is not finite.
  return cornersOf({ positions });
}
