// Lit vertices of worlds and maps. They are plain arrays, so a worker can make those of a large file.

import { type Color, MathUtils, Vector3 } from 'three';
import { Contents, type Face, Surface, type World, worldFaces } from 'wishdir';
import type { MapSurfaces } from 'wishdir/formats';
import { asGiven } from './materials.ts';
import { type Shape, type Shapes, tints } from './scenery.ts';

const SUN = new Vector3(-0.45, 0.35, 0.82).normalize();
const WALKABLE = 0.7;
const UPRIGHT = 0.05;
const SHADE_DEPTH = 320;
const FIRST_ROOM = 3 * 256;

type Point = readonly number[];

const lightOn = ([x, y, z]: Point): number => 0.72 + 0.34 * (x * SUN.x + y * SUN.y + z * SUN.z);

function doubled(column: Float32Array): Float32Array<ArrayBuffer> {
  const larger = new Float32Array(2 * column.length);
  larger.set(column);
  return larger;
}

export class Builder {
  /** Positions, normals and colours. */
  private columns = [0, 1, 2].map(() => new Float32Array(FIRST_ROOM));
  private length = 0;
  private readonly floor: number;

  /** What lies below `floor` is darker, which sets blocks off from the ground under them. */
  constructor(floor = Number.NEGATIVE_INFINITY) {
    this.floor = floor;
  }

  fill({ corners, normal }: Pick<Face, 'corners' | 'normal'>, colour: Color, light = 1): void {
    for (let n = 2; n < corners.length; n++) {
      for (const corner of [corners[0], corners[n - 1], corners[n]]) this.add(corner, normal, colour, light);
    }
  }

  outline({ corners, normal }: Face, colour: Color): void {
    for (const [n, corner] of corners.entries()) {
      this.add(corner, normal, colour, 1);
      this.add(corners[(n + 1) % corners.length], normal, colour, 1);
    }
  }

  get shape(): Shape {
    const [positions, normals, colours] = this.columns.map((column) => column.slice(0, this.length));
    return { positions, normals, colours };
  }

  private add(corner: Point, normal: Point, { r, g, b }: Color, light: number): void {
    if (this.length === this.columns[0].length) this.columns = this.columns.map(doubled);
    const [positions, normals, colours] = this.columns;
    const shade = light * (1 - 0.55 * MathUtils.smoothstep(this.floor - corner[2], 0, SHADE_DEPTH));
    positions.set(corner, this.length);
    normals.set(normal, this.length);
    colours[this.length++] = r * shade;
    colours[this.length++] = g * shade;
    colours[this.length++] = b * shade;
  }
}

export const palette = Object.fromEntries(Object.entries(tints).map(([name, colour]) => [name, asGiven(colour)]));

function kindOf({ normal, surface }: Face): keyof typeof tints {
  const rise = Math.abs(normal[2]);
  if (surface & Surface.ladder) return 'ladder';
  if (surface & Surface.slick) return 'slick';
  return rise >= WALKABLE ? 'floor' : rise > UPRIGHT ? 'steep' : 'wall';
}

export function worldShapes(world: World, floor?: number): Shapes {
  const [solid, water, edges] = [new Builder(floor), new Builder(), new Builder(floor)];
  for (const face of worldFaces(world)) {
    if (face.contents & Contents.liquid) water.fill(face, palette.water);
    else solid.fill(face, palette[kindOf(face)], lightOn(face.normal));
    if (!face.isTriangle) edges.outline(face, palette.edge);
  }
  return { solid: solid.shape, water: water.shape, edges: edges.shape };
}

/** A map keeps its own light, lifted so that no corner is too dark to play in. */
export function mapShapes({ positions, normals, colors, indices, contents }: MapSurfaces): Shapes {
  const lit = new Float32Array(colors.length);
  for (let at = 0; at < lit.length; at += 3) {
    const light = lightOn([normals[at], normals[at + 1], normals[at + 2]]);
    const base = (normals[at + 2] >= WALKABLE ? palette.floor : palette.wall).toArray();
    for (let n = 0; n < 3; n++) lit[at + n] = light * (0.7 * base[n] + 0.55 * Math.sqrt(colors[at + n] / 255) ** 1.5);
  }
  const isLiquid = (_: number, at: number): boolean => (contents[Math.floor(at / 3)] & Contents.liquid) !== 0;
  const wet = indices.filter(isLiquid);
  const dry = indices.filter((vertex, at) => !isLiquid(vertex, at));
  for (const vertex of wet) palette.water.toArray(lit, 3 * vertex);
  const part = (index: Uint32Array): Shape => ({ positions, normals, colours: lit, index });
  return { solid: part(dry), water: part(wet), edges: new Builder().shape };
}
