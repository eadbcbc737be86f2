import type { Mesh, Object3D } from 'three';
import { checkTriangleCount, cornersOf, type MeshPart } from '../../collision/mesh/parts.ts';
import { closedShell } from '../../collision/mesh/water.ts';
import type { Labelled } from '../../collision/surface-names.ts';
import { locate, quote, WishdirError } from '../../errors.ts';
import { nodeLabel, nodeOf } from './labels.ts';
import { countInstances, outlinesOf, placeVertices } from './mesh-parts.ts';

/** Gathers the parts of a world, mesh by mesh. */
export class LevelParts {
  private readonly solids: MeshPart[] = [];
  /** Water is judged a node at a time, since its top and its sides may be meshes of different materials. */
  private readonly pools = new Map<Object3D, MeshPart[][]>();
  private triangles = 0;
  private readonly unitsPerMetre: number;

  constructor(unitsPerMetre: number) {
    this.unitsPerMetre = unitsPerMetre;
  }

  /** `labels` are those of the mesh, then of the groups around it. */
  add(mesh: Mesh, labels: readonly Labelled[]): void {
    const node = nodeOf(mesh);
    const outlines = outlinesOf(mesh, nodeLabel(node), labels);
    if (outlines.length === 0) return;
    if ('isBatchedMesh' in mesh) {
      throw new WishdirError('unsupported', `${quote(mesh.name)} is a BatchedMesh; use its meshes, or filter it out`);
    }
    const instances = countInstances(mesh);
    for (const { indices } of outlines) this.triangles += (instances * indices.length) / 3;
    checkTriangleCount(this.triangles);
    for (let instance = 0; instance < instances; instance++) {
      const positions = placeVertices(mesh, instance, this.unitsPerMetre);
      for (const outline of outlines) {
        (outline.contents === 'water' ? this.poolOf(node, instance) : this.solids).push({ ...outline, positions });
      }
    }
  }

  finish(warn: (message: string) => void): MeshPart[] {
    const parts = [...this.solids];
    for (const [{ name }, pools] of this.pools) {
      const closed = pools.map((pool) => joinWater(name, pool)).filter(({ positions }) => closedShell(positions));
      if (closed.length < pools.length) warn(`${quote(name)} is left out: it is water, but not a closed shape`);
      for (const pool of closed) parts.push(pool);
    }
    return parts;
  }

  private poolOf(node: Object3D, instance: number): MeshPart[] {
    const pools = this.pools.get(node) ?? [];
    this.pools.set(node, pools);
    pools[instance] ??= [];
    return pools[instance];
  }
}

function joinWater(name: string, pool: readonly MeshPart[]): MeshPart & { readonly positions: Float32Array } {
  try {
    return { name, contents: 'water', positions: Float32Array.from(pool.flatMap((part) => [...cornersOf(part)])) };
  } catch (error) {
    throw locate(error, quote(name));
  }
}
