import { PlaneGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { brushWorld, builtInBrushes, meshWorld } from 'wishdir';
import { readBsp } from 'wishdir/formats';
import { bestSeconds, printTable, times } from '../measure.js';
import { mapBytes, mapNames } from '../play.js';

export const about = 'from data in memory to a world that can be played';

const milliseconds = (work) => 1e3 * bestSeconds(work, 0.5);

function hills(triangles) {
  const side = Math.round(Math.sqrt(triangles / 2));
  const geometry = new PlaneGeometry(32 * side, 32 * side, side, side);
  const { position } = geometry.attributes;
  for (let at = 0; at < position.count; at++) {
    position.setZ(at, 80 * Math.sin(position.getX(at) / 300) * Math.cos(position.getY(at) / 410));
  }
  return geometry;
}

export default function () {
  const brushes = builtInBrushes('course');
  const rows = [['course', milliseconds(() => brushWorld({ brushes })).toFixed(2), '', '']];
  for (const name of mapNames) {
    const bytes = mapBytes(name);
    rows.push([`${name}.bsp`, milliseconds(() => readBsp(bytes)).toFixed(2), '', '']);
  }
  for (const triangles of [10_000, 1_000_000]) {
    const geometry = hills(triangles);
    const data = { positions: geometry.attributes.position.array, indices: geometry.index.array };
    const ours = milliseconds(() => meshWorld(data));
    const theirs = milliseconds(() => new MeshBVH(geometry.clone()));
    rows.push([`hills of ${triangles} triangles`, ours.toFixed(2), theirs.toFixed(2), times(ours / theirs)]);
  }
  printTable(['world', 'ms', 'three-mesh-bvh', 'ratio'], rows);
}
