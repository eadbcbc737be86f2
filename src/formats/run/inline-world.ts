// The worlds that a header holds itself, so that the run needs no other file.

import type { Brush, Surface } from '../../collision/brush-world.ts';
import { builtInWorld, builtInWorldNames } from '../../collision/built-in.ts';
import type { Triangles } from '../../collision/mesh/triangles.ts';
import type { MeshPart } from '../../collision/mesh-world.ts';
import { Contents, Face, type World } from '../../collision/world.ts';
import { WishdirError } from '../../errors.ts';
import { shortFloat } from '../json.ts';

/** At 14 characters a number, this many still fit a line. */
const MAX_INLINE_TRIANGLES = 500_000;

/** The name of a built-in world, or else the data from which `brushWorld` or `meshWorld` builds this very one. */
export function inlineWorld(world: World): string | object {
  if (world.tree !== null) needsPath('a map');
  if (world.mesh !== null) return { parts: partsOf(world, world.mesh.triangles), spawns: world.spawns };
  const data = brushesOf(world);
  const text = JSON.stringify(data);
  return builtInWorldNames.find((name) => JSON.stringify(brushesOf(builtInWorld(name))) === text) ?? data;
}

export function needsPath(world: string): never {
  throw new WishdirError('bad-usage', `a run on ${world} must name the world's file: pass the "worldPath" option`);
}

function brushesOf({ firstPlane, planes, faces, contents, spawns }: World): object {
  const brushes = Array.from(contents, (filling, solid): Brush => {
    const sides: number[][] = [];
    for (let plane = firstPlane[solid]; plane < firstPlane[solid + 1]; plane++) {
      sides.push(Array.from(planes.subarray(4 * plane, 4 * plane + 4), shortFloat));
    }
    return { planes: sides, ...surfaceOf(filling, faces[firstPlane[solid]]) };
  });
  return { brushes, spawns };
}

function partsOf({ contents, faces }: World, { corners, partOf }: Triangles): MeshPart[] {
  if (partOf.length > MAX_INLINE_TRIANGLES) needsPath(`a mesh of over ${MAX_INLINE_TRIANGLES} triangles`);
  const parts: MeshPart[] = [];
  for (let first = 0, end = 1; first < partOf.length; end++) {
    if (partOf[end] === partOf[first]) continue;
    const positions = Array.from(corners.subarray(9 * first, 9 * end), shortFloat);
    parts.push({ positions, ...surfaceOf(contents[first], faces[partOf[first]]) });
    first = end;
  }
  return parts;
}

function surfaceOf(contents: number, face: number): Surface {
  return {
    slick: face & Face.slick ? true : undefined,
    contents: contents === Contents.water ? 'water' : face & Face.ladder ? 'ladder' : undefined,
  };
}
