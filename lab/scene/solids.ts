// Meshes of worlds, maps and triggers.

import {
  BufferAttribute,
  BufferGeometry,
  type Color,
  Float32BufferAttribute,
  Group,
  LineSegments,
  MathUtils,
  Mesh,
  type Object3D,
  Vector3,
} from 'three';
import { boxPlanes, brushWorld, type Trigger, type World } from 'wishdir';
import type { MapSurfaces } from 'wishdir/formats';
import { LADDER, LIQUID, type Polygon, polygonsOf, SLICK } from './faces.ts';
import { asGiven, surfaceMaterial } from './materials.ts';
import { type Paint, tints } from './scenery.ts';

const SUN = new Vector3(-0.45, 0.35, 0.82).normalize();
const WALKABLE = 0.7;
const UPRIGHT = 0.05;
const SHADE_DEPTH = 320;

const lightOn = (normal: Vector3): number => 0.72 + 0.34 * normal.dot(SUN);

class Builder {
  private readonly positions: number[] = [];
  private readonly normals: number[] = [];
  private readonly colours: number[] = [];
  private readonly floor: number;

  /** What lies below `floor` is darker, which sets blocks off from the ground under them. */
  constructor(floor = Number.NEGATIVE_INFINITY) {
    this.floor = floor;
  }

  fill({ corners, normal }: Pick<Polygon, 'corners' | 'normal'>, colour: Color, light = 1): void {
    for (let n = 2; n < corners.length; n++) {
      for (const corner of [corners[0], corners[n - 1], corners[n]]) this.add(corner, normal, colour, light);
    }
  }

  outline({ corners, normal }: Polygon, colour: Color): void {
    for (const [n, corner] of corners.entries()) {
      this.add(corner, normal, colour, 1);
      this.add(corners[(n + 1) % corners.length], normal, colour, 1);
    }
  }

  get geometry(): BufferGeometry {
    return new BufferGeometry()
      .setAttribute('position', new Float32BufferAttribute(this.positions, 3))
      .setAttribute('normal', new Float32BufferAttribute(this.normals, 3))
      .setAttribute('color', new Float32BufferAttribute(this.colours, 3));
  }

  private add({ x, y, z }: Vector3, normal: Vector3, { r, g, b }: Color, light: number): void {
    this.positions.push(x, y, z);
    this.normals.push(normal.x, normal.y, normal.z);
    const shade = light * (1 - 0.55 * MathUtils.smoothstep(this.floor - z, 0, SHADE_DEPTH));
    this.colours.push(r * shade, g * shade, b * shade);
  }
}

const palette = Object.fromEntries(Object.entries(tints).map(([name, colour]) => [name, asGiven(colour)]));

function kindOf({ normal, face }: Polygon): keyof typeof tints {
  const rise = Math.abs(normal.z);
  if (face & LADDER) return 'ladder';
  if (face & SLICK) return 'slick';
  return rise >= WALKABLE ? 'floor' : rise > UPRIGHT ? 'steep' : 'wall';
}

export function solidsOf(world: World, floor?: number): Object3D {
  const [solid, water, edges] = [new Builder(floor), new Builder(), new Builder(floor)];
  for (const polygon of polygonsOf(world)) {
    if (polygon.contents & LIQUID) water.fill(polygon, palette.water);
    else solid.fill(polygon, palette[kindOf(polygon)], lightOn(polygon.normal));
    if (world.mesh === null) edges.outline(polygon, palette.edge);
  }
  return new Group().add(
    new Mesh(solid.geometry, surfaceMaterial({ depthBias: 1 })),
    new Mesh(water.geometry, surfaceMaterial({ opacity: 0.45 })),
    new LineSegments(edges.geometry, surfaceMaterial({ grid: false, opacity: 0.5 })),
  );
}

/** A map keeps its own light, lifted so that no corner is too dark to play in. */
export function surfacesOf({ positions, normals, colors, indices, contents }: MapSurfaces): Object3D {
  const lit = new Float32Array(colors.length);
  const normal = new Vector3();
  for (let at = 0; at < lit.length; at += 3) {
    const light = lightOn(normal.fromArray(normals, at));
    const base = (normal.z >= WALKABLE ? palette.floor : palette.wall).toArray();
    for (let n = 0; n < 3; n++) lit[at + n] = light * (0.7 * base[n] + 0.55 * Math.sqrt(colors[at + n] / 255) ** 1.5);
  }
  const isLiquid = (_: number, at: number): boolean => (contents[Math.floor(at / 3)] & LIQUID) !== 0;
  const wet = indices.filter(isLiquid);
  const dry = indices.filter((vertex, at) => !isLiquid(vertex, at));
  for (const vertex of wet) palette.water.toArray(lit, 3 * vertex);
  const part = (chosen: Uint32Array): BufferGeometry =>
    new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('normal', new BufferAttribute(normals, 3))
      .setAttribute('color', new BufferAttribute(lit, 3))
      .setIndex(new BufferAttribute(chosen, 1));
  return new Group().add(
    new Mesh(part(dry), surfaceMaterial()),
    new Mesh(part(wet), surfaceMaterial({ opacity: 0.45 })),
  );
}

/** A trigger that respawns, or is named `pit`, is felt and not seen. */
function colourOf({ timer, launch, teleport, name }: Trigger): Color | undefined {
  if (timer !== undefined) return palette[timer === 'stop' ? 'finish' : timer];
  if (launch !== undefined) return palette.launch;
  return teleport !== undefined && name !== 'pit' ? palette.teleport : undefined;
}

export function triggersOf(triggers: readonly Trigger[]): Object3D {
  const [veils, edges] = [new Builder(), new Builder()];
  for (const trigger of triggers) {
    const colour = colourOf(trigger);
    if (colour === undefined) continue;
    const brushes = trigger.box ? [{ planes: boxPlanes(...trigger.box) }] : (trigger.brushes ?? []);
    for (const polygon of polygonsOf(brushWorld({ brushes }))) {
      // A veil over the start would tint all that the player sees from the spawn.
      if (trigger.timer !== 'start') veils.fill(polygon, colour);
      edges.outline(polygon, colour);
    }
  }
  return new Group().add(
    new Mesh(veils.geometry, surfaceMaterial({ grid: false, opacity: 0.12 })),
    new LineSegments(edges.geometry, surfaceMaterial({ grid: false })),
  );
}

export function paintOf(paint: readonly Paint[]): Object3D {
  const builder = new Builder();
  for (const { from, to, colour } of paint) {
    const corner = (x: number, y: number): Vector3 => new Vector3(x, y, from[2]);
    const corners = [corner(from[0], from[1]), corner(to[0], from[1]), corner(to[0], to[1]), corner(from[0], to[1])];
    builder.fill({ corners, normal: new Vector3(0, 0, 1) }, asGiven(colour));
  }
  return new Mesh(builder.geometry, surfaceMaterial({ grid: false, opacity: 0.75, depthBias: -1 }));
}
