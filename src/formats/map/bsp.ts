import type { Bytes } from '../../bytes.ts';
import { checkLimit } from '../../check.ts';
import { brushCollider } from '../../collision/brush/collider.ts';
import { packSolids, type Solid } from '../../collision/brush/solids.ts';
import { type BspLayout, buildBspTree } from '../../collision/bsp/tree.ts';
import { makeWorld, type World } from '../../collision/world.ts';
import { findSpawns, readEntities } from './entities.ts';
import { corrupt, LeafField, type Lump, type Lumps, NodeField, type Range, readLumps } from './lumps.ts';
import { checkPatchReuse, SolidReader } from './solids.ts';

/** Leaves may share their lists and nodes their leaves, so each use counts towards this. */
const MAX_LISTED = 2 ** 22;

type Leaves = Pick<BspLayout, 'firstSolid' | 'leafSolids'> & { solids: Solid[] };

/** Reads a Quake 3 map (IBSP 46 or 47): its brushes, curved patches, liquids and spawn points. */
export function readBsp(bytes: Bytes): World {
  const lumps = readLumps(bytes);
  const spawns = findSpawns(readEntities(lumps));
  checkPatchReuse(lumps);
  const reader = new SolidReader(lumps);
  const nodes = readNodes(lumps, reader);
  const { solids, ...lists } = readLeaves(lumps, reader, nodes.children);
  return makeWorld(brushCollider(packSolids(solids, (bounds) => buildBspTree({ ...nodes, ...lists }, bounds))), spawns);
}

function readNodes(lumps: Lumps, reader: SolidReader): Pick<BspLayout, 'planes' | 'children'> {
  const { nodes, leaves } = lumps;
  if (nodes.count === 0) corrupt('it has no nodes');
  const planes = new Float32Array(4 * nodes.count);
  const children = new Int32Array(2 * nodes.count);
  for (let node = 0; node < nodes.count; node++) {
    planes.set(reader.plane(nodes.index(node, NodeField.plane, lumps.planes)), 4 * node);
    for (let side = 0; side < 2; side++) {
      const child = nodes.int(node, NodeField.children + side);
      if (child < 0) nodes.checkIndex(node, ~child, leaves);
      else nodes.checkIndex(node, child, nodes);
      children[2 * node + side] = child;
    }
  }
  return { planes, children };
}

/** Only what the tree's leaves list is solid, which leaves out doors, lifts and triggers. */
function readLeaves(lumps: Lumps, reader: SolidReader, children: Int32Array): Leaves {
  const { leaves, leafBrushes, leafSurfaces, brushes, surfaces } = lumps;
  const parents = countParents(lumps, children);
  const solids: Solid[] = [];
  const firstSolid = new Int32Array(leaves.count + 1);
  const listed: number[] = [];
  let entries = 0;
  /** Gives a function that lists one kind of a leaf's contents. Each brush or surface is built when first listed. */
  const lister = (field: number, list: Lump, items: Lump, build: (item: number) => readonly Solid[]) => {
    const built = new Array<Range | undefined>(items.count);
    return (leaf: number): void => {
      const range = leaves.range(leaf, field, list);
      for (let at = range.first; at < range.end; at++) {
        const item = list.index(at, 0, items);
        built[item] ??= { first: solids.length, end: solids.push(...build(item)) };
        const { first, end } = built[item];
        entries += parents[leaf] * (end - first);
        checkLimit(entries, 'solids listed in its leaves', MAX_LISTED);
        for (let solid = first; solid < end; solid++) listed.push(solid);
      }
    };
  };
  const listers = [
    lister(LeafField.brushRange, leafBrushes, brushes, (brush) => [reader.brush(brush)]),
    lister(LeafField.surfaceRange, leafSurfaces, surfaces, (surface) => reader.facets(surface)),
  ];
  for (let leaf = 0; leaf < leaves.count; leaf++) {
    if (parents[leaf] > 0) for (const list of listers) list(leaf);
    firstSolid[leaf + 1] = listed.length;
  }
  return { solids, firstSolid, leafSolids: new Int32Array(listed) };
}

/** By leaf: how many nodes lead to it. Overlong lists are refused here, before anything is built from them. */
function countParents({ leaves, leafBrushes, leafSurfaces }: Lumps, children: Int32Array): Int32Array {
  const parents = new Int32Array(leaves.count);
  let entries = 0;
  for (let at = 0; at < children.length; at++) {
    const leaf = ~children[at];
    if (leaf < 0) continue;
    parents[leaf]++;
    const brushes = leaves.range(leaf, LeafField.brushRange, leafBrushes);
    const surfaces = leaves.range(leaf, LeafField.surfaceRange, leafSurfaces);
    entries += brushes.end - brushes.first + surfaces.end - surfaces.first;
  }
  checkLimit(entries, 'entries in its leaves', MAX_LISTED);
  return parents;
}
