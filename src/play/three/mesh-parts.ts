import { type BufferGeometry, type InstancedMesh, type Material, Matrix4, type Mesh, Vector3 } from 'three';
import type { MeshPart } from '../../collision/mesh/mesh-world.ts';
import { type Labelled, surfaceOf } from '../../collision/surface-names.ts';
import { metresToUnits } from '../../collision/units.ts';

const labelOf = ({ name, userData }: Pick<BufferGeometry | Material, 'name' | 'userData'>): Labelled => ({
  name,
  extras: userData,
});

/** What a mesh adds to a world, before its vertices are placed. */
type Outline = Omit<MeshPart, 'positions'> & { readonly indices: number[] };

/** The triangles that a mesh draws, by kind of surface. Its material's marks rank below `node` and above `others`. */
export function outlinesOf({ geometry, material }: Mesh, node: Labelled, others: readonly Labelled[]): Outline[] {
  const { index, drawRange } = geometry;
  const count = (index ?? geometry.attributes.position)?.count ?? 0;
  const materials = [material].flat();
  const groups = Array.isArray(material) ? geometry.groups : [{ start: 0, count, materialIndex: 0 }];
  const outlines = new Map<string, Outline>();
  for (const group of groups) {
    const drawnWith = materials[group.materialIndex ?? 0];
    const surface = drawnWith && surfaceOf([node, labelOf(drawnWith), labelOf(geometry), ...others]);
    if (!surface) continue;
    const kind = JSON.stringify(surface);
    const outline = outlines.get(kind) ?? { name: node.name || undefined, ...surface, indices: [] };
    outlines.set(kind, outline);
    const end = Math.min(count, group.start + group.count, drawRange.start + drawRange.count);
    for (let at = Math.max(group.start, drawRange.start); at < end; at++) outline.indices.push(index?.getX(at) ?? at);
  }
  return [...outlines.values()].filter(({ indices }) => indices.length > 0);
}

export function countInstances(mesh: Mesh): number {
  return (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh).count : 1;
}

/** The mesh's vertices in game units, as one instance of it stands in the scene. */
export function placeVertices(mesh: Mesh, instance: number, unitsPerMetre: number): Float32Array {
  const matrix = new Matrix4();
  if ((mesh as InstancedMesh).isInstancedMesh) (mesh as InstancedMesh).getMatrixAt(instance, matrix);
  matrix.premultiply(mesh.matrixWorld);
  const positions = new Float32Array(3 * mesh.geometry.attributes.position.count);
  const vertex = new Vector3();
  const point = [0, 0, 0];
  for (let at = 0; at < positions.length; at += 3) {
    mesh
      .getVertexPosition(at / 3, vertex)
      .applyMatrix4(matrix)
      .toArray(point);
    positions.set(metresToUnits(point, point, unitsPerMetre), at);
  }
  return positions;
}
