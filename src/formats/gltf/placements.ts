// Where a scene puts its nodes.

import { fileCheck as check } from '../../check.ts';
import type { Labelled } from '../../collision/surface-names.ts';
import type { Accessor, mat4, Node, Property, vec3, vec4 } from '../../vendor/gltf-transform.ts';
import { MathUtils } from '../../vendor/gltf-transform.ts';
import { type Glb, instanceAccessors } from './document.ts';

export interface Placement {
  readonly node: Node;
  /** From the node's own space to the scene's. */
  readonly matrix: mat4;
  /** The custom properties of the groups around it. Their names do not count: a "Water Temple" is not all water. */
  readonly inherited: Labelled['extras'];
  readonly instances: Readonly<Record<string, Accessor>> | undefined;
  readonly copies: number;
}

const IDENTITY: mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** The custom properties that a group hands down. */
const MARKS = /^(slick|ladder|water|nonsolid|contents)$/i;

/** Every node of the file's default scene, parents first. */
export function placeNodes({ document, json }: Glb): Placement[] {
  const root = document.getRoot();
  const accessors = root.listAccessors();
  const unplaced = new Map(root.listNodes().map((node, number) => [node, json.nodes?.[number] ?? {}]));
  const placements: Placement[] = [];
  const place = (node: Node, outer: mat4, inherited: Labelled['extras']): void => {
    const definition = unplaced.get(node);
    if (definition === undefined) check.refuse('a node is inside itself');
    unplaced.delete(node);
    const numbers = instanceAccessors(definition);
    const instances = numbers && Object.fromEntries(Object.entries(numbers).map(([name, at]) => [name, accessors[at]]));
    const copies = Object.values(instances ?? {})[0]?.getCount() ?? 1;
    // The library splits a matrix into parts, which loses any shear.
    const matrix = multiply(outer, (definition.matrix as mat4 | undefined) ?? node.getMatrix());
    placements.push({ node, matrix, inherited, instances, copies });
  };

  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  for (const node of scene?.listChildren() ?? []) place(node, IDENTITY, marksOf(scene));
  for (const { node, matrix, inherited } of placements) {
    for (const child of node.listChildren()) place(child, matrix, { ...inherited, ...marksOf(node) });
  }
  return placements;
}

function marksOf(group: Property): Labelled['extras'] {
  return Object.fromEntries(Object.entries(group.getExtras() ?? {}).filter(([key]) => MARKS.test(key)));
}

/** From the space of one copy of a node's mesh to the scene's. */
export function matrixOfCopy({ matrix, instances }: Placement, copy: number): mat4 {
  if (instances === undefined) return matrix;
  const translation = instances.TRANSLATION?.getElement<vec3>(copy, [0, 0, 0]) ?? [0, 0, 0];
  const rotation = instances.ROTATION?.getElement<vec4>(copy, [0, 0, 0, 1]) ?? [0, 0, 0, 1];
  const scale = instances.SCALE?.getElement<vec3>(copy, [1, 1, 1]) ?? [1, 1, 1];
  return multiply(matrix, MathUtils.compose(translation, rotation, scale, [...IDENTITY]));
}

/** Matrices are stored by columns. */
function multiply(a: mat4, b: mat4): mat4 {
  return IDENTITY.map((_, at) => {
    const row = at % 4;
    const column = at - row;
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  }) as mat4;
}
