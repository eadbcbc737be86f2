import { WishdirError } from '../errors.ts';
import { type Brush, type BrushWorldData, brushWorld } from '../world/brush-world.ts';
import { Contents, Face, Shape, type World } from '../world/world.ts';
import { parseJson, refuse, shortFloat, withKeys } from './json.ts';

/** Some 300,000 brushes; a large Quake 3 map has 10,000. */
export const MAX_BRUSH_JSON_BYTES: number = 64 * 2 ** 20;

const WORLD_KEYS = ['brushes', 'spawns', 'name', 'about'];

/** Reads a brush world file. */
export function readBrushJson(bytes: Uint8Array): World {
  if (bytes.length > MAX_BRUSH_JSON_BYTES) {
    throw new WishdirError('too-large', `a brush world may be at most ${MAX_BRUSH_JSON_BYTES / 2 ** 20} MiB`);
  }
  const text = new TextDecoder().decode(bytes);
  if (text.trim() === '') refuse('the file is empty');
  return worldFromJson(parseJson(text));
}

export function worldFromJson(json: unknown): World {
  return brushWorld(withKeys(json, 'a brush world', WORLD_KEYS) as unknown as BrushWorldData);
}

/** The data from which `brushWorld` builds this very world, unless it is a map or a mesh. */
export function brushesOf(world: World): BrushWorldData | undefined {
  if (world.tree !== null || world.shapes.some((shape) => shape !== Shape.brush)) return undefined;
  return { brushes: Array.from(world.contents, (_, solid) => brushOf(world, solid)), spawns: world.spawns };
}

function brushOf({ firstPlane, planes, faces, contents }: World, solid: number): Brush {
  const sides: number[][] = [];
  for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++) {
    sides.push(Array.from(planes.subarray(4 * plane, 4 * plane + 4), shortFloat));
  }
  const face = faces[firstPlane[solid]];
  return {
    planes: sides,
    slick: face & Face.slick ? true : undefined,
    contents: contents[solid] === Contents.water ? 'water' : face & Face.ladder ? 'ladder' : undefined,
  };
}
