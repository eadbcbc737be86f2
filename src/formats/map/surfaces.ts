import type { Bytes } from '../../bytes.ts';
import { checkLimit } from '../../check.ts';
import { corrupt, type Lumps, ModelField, readLumps, ShaderField, SurfaceField, VertexField } from './lumps.ts';
import { controlGrid, isPatch } from './solids.ts';

const SKY_BIT = 4;
const NO_DRAW_BIT = 0x80;
const FOG_CONTENTS = 64;

/** Each Bézier piece of a patch is drawn as this many quads a side. Being the same everywhere, it leaves no cracks. */
const STEPS = 6;

/** For vertices, and for triangles. */
const MAX_DRAWN = 2 ** 22;

/** What a map looks like, without textures. It is in game units with z up, so `meshWorld` takes it as it is. */
export interface MapSurfaces {
  /** Three numbers a vertex. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** The light that the map's compiler left on each vertex: red, green and blue from 0 to 255. */
  readonly colors: Uint8Array;
  /** Three vertices a triangle, anticlockwise from the front. */
  readonly indices: Uint32Array;
  /** By triangle: its shader's contents bits, which tell walls (1) from water (32), slime (16) and lava (8). */
  readonly contents: Int32Array;
}

/** The visible triangles of a Quake 3 map. Sky, fog, and things that move, such as doors, are left out. */
export function readBspSurfaces(bytes: Bytes): MapSurfaces {
  const lumps = readLumps(bytes);
  const parts = visibleParts(lumps);
  const vertexCount = parts.reduce((sum, part) => sum + part.vertices, 0);
  const triangleCount = parts.reduce((sum, part) => sum + part.triangles, 0);
  checkLimit(Math.max(vertexCount, triangleCount), 'vertices or triangles to draw', MAX_DRAWN);

  const mesh = new MeshWriter(lumps, vertexCount, triangleCount);
  let triangle = 0;
  for (const { surface, contents, triangles } of parts) {
    if (isPatch(lumps, surface)) mesh.addPatch(surface);
    else mesh.addTriangles(surface);
    mesh.surfaces.contents.fill(contents, triangle, triangle + triangles);
    triangle += triangles;
  }
  return mesh.surfaces;
}

type Part = Readonly<Record<'surface' | 'contents' | 'vertices' | 'triangles', number>>;

function visibleParts(lumps: Lumps): Part[] {
  const { models, surfaces, shaders } = lumps;
  if (models.count === 0) corrupt('it has no models');
  const parts: Part[] = [];
  const { first, end } = models.range(0, ModelField.surfaceRange, surfaces);
  for (let surface = first; surface < end; surface++) {
    const shader = surfaces.index(surface, SurfaceField.shader, shaders);
    const contents = shaders.int(shader, ShaderField.contents);
    if (shaders.int(shader, ShaderField.surfaceBits) & (SKY_BIT | NO_DRAW_BIT) || contents & FOG_CONTENTS) continue;
    if (isPatch(lumps, surface)) {
      const { width, height } = controlGrid(lumps, surface);
      const [across, down] = [quadsAlong(width), quadsAlong(height)];
      parts.push({ surface, contents, vertices: (across + 1) * (down + 1), triangles: 2 * across * down });
    } else {
      const vertices = surfaces.range(surface, SurfaceField.vertexRange, lumps.vertices);
      const corners = surfaces.range(surface, SurfaceField.indexRange, lumps.indices);
      const triangles = (corners.end - corners.first) / 3;
      if (!Number.isInteger(triangles)) surfaces.refuse(surface, 'has corners that make no whole triangles');
      parts.push({ surface, contents, vertices: vertices.end - vertices.first, triangles });
    }
  }
  return parts;
}

function quadsAlong(controlPoints: number): number {
  return (STEPS * (controlPoints - 1)) / 2;
}

/** The first of the three control points that shape a step along a patch, and their weights. */
function bezierAt(step: number): { from: number; weights: number[] } {
  const piece = Math.max(0, Math.ceil(step / STEPS) - 1);
  const t = step / STEPS - piece;
  return { from: 2 * piece, weights: [(1 - t) * (1 - t), 2 * t * (1 - t), t * t] };
}

class MeshWriter {
  readonly surfaces: MapSurfaces;
  private readonly lumps: Lumps;
  /** The position, normal and colour of the vertex being made. */
  private readonly blend = new Float64Array(9);
  private vertex = 0;
  private corner = 0;

  constructor(lumps: Lumps, vertices: number, triangles: number) {
    this.lumps = lumps;
    this.surfaces = {
      positions: new Float32Array(3 * vertices),
      normals: new Float32Array(3 * vertices),
      colors: new Uint8Array(3 * vertices),
      indices: new Uint32Array(3 * triangles),
      contents: new Int32Array(triangles),
    };
  }

  addTriangles(surface: number): void {
    const { surfaces, vertices, indices } = this.lumps;
    const { first, end } = surfaces.range(surface, SurfaceField.vertexRange, vertices);
    const corners = surfaces.range(surface, SurfaceField.indexRange, indices);
    const vertexAt = (corner: number): number => {
      const offset = indices.int(corner, 0);
      if (offset < 0 || offset >= end - first) surfaces.refuse(surface, `names its vertex ${offset} of ${end - first}`);
      return this.vertex + offset;
    };
    // Quake 3 winds its triangles clockwise.
    for (let at = corners.first; at < corners.end; at += 3) this.join(vertexAt(at), vertexAt(at + 2), vertexAt(at + 1));
    for (let vertex = first; vertex < end; vertex++) {
      this.mixIn(vertex, 1);
      this.finishVertex();
    }
  }

  addPatch(surface: number): void {
    const { first, width, height } = controlGrid(this.lumps, surface);
    const columns = Array.from({ length: quadsAlong(width) + 1 }, (_, step) => bezierAt(step));
    for (let y = 0; y <= quadsAlong(height); y++) {
      const row = bezierAt(y);
      for (const [x, column] of columns.entries()) {
        for (let j = 0; j < 3; j++) {
          for (let i = 0; i < 3; i++) {
            this.mixIn(first + (row.from + j) * width + column.from + i, row.weights[j] * column.weights[i]);
          }
        }
        if (x > 0 && y > 0) {
          const above = this.vertex - columns.length;
          this.join(above - 1, above, this.vertex - 1);
          this.join(above, this.vertex, this.vertex - 1);
        }
        this.finishVertex();
      }
    }
  }

  private mixIn(vertex: number, weight: number): void {
    const { blend } = this;
    const { vertices } = this.lumps;
    const colour = vertices.int(vertex, VertexField.colour);
    for (let part = 0; part < 3; part++) {
      blend[part] += weight * vertices.coordinate(vertex, VertexField.position + part);
      blend[3 + part] += weight * vertices.looseFloat(vertex, VertexField.normal + part);
      blend[6 + part] += weight * ((colour >> (8 * part)) & 255);
    }
  }

  private finishVertex(): void {
    const { blend } = this;
    const { positions, normals, colors } = this.surfaces;
    const length = Math.sqrt(blend[3] * blend[3] + blend[4] * blend[4] + blend[5] * blend[5]);
    const at = 3 * this.vertex++;
    for (let part = 0; part < 3; part++) {
      positions[at + part] = blend[part];
      // Compilers leave normals of zero or NaN on pinched patches.
      normals[at + part] = blend[3 + part] / length || 0;
      colors[at + part] = Math.round(blend[6 + part]);
    }
    blend.fill(0);
  }

  private join(a: number, b: number, c: number): void {
    const { indices } = this.surfaces;
    indices[this.corner++] = a;
    indices[this.corner++] = b;
    indices[this.corner++] = c;
  }
}
