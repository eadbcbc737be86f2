// node examples/three/make-level.js
// Writes level.glb, which stands in for an export from Blender: metres, y up, and names that mark surfaces.

import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import { BoxGeometry, Color, CylinderGeometry, PlaneGeometry } from 'three';

const YARD = 72;
const TILES = 18;

const gltf = new Document();
const buffer = gltf.createBuffer();
const scene = gltf.createScene();

/** Faces are shaded by where they look, so that edges show under a plain sky light. */
function add(name, colour, geometry, translation, { opacity = 1, indices = geometry.index.array } = {}) {
  const accessor = (type, array) => gltf.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const { position, normal } = geometry.attributes;
  const shades = normal.array.map((_, at) => 0.85 + 0.15 * normal.getZ(Math.floor(at / 3)));
  const material = gltf
    .createMaterial()
    .setBaseColorFactor([...new Color(colour), opacity])
    .setMetallicFactor(0)
    .setAlphaMode(opacity < 1 ? 'BLEND' : 'OPAQUE');
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', position.array))
    .setAttribute('COLOR_0', accessor('VEC3', shades))
    .setIndices(accessor('SCALAR', indices))
    .setMaterial(material);
  scene.addChild(gltf.createNode(name).setMesh(gltf.createMesh().addPrimitive(primitive)).setTranslation(translation));
}

const block = (name, colour, [width, height, depth], [x, z], options) =>
  add(name, colour, new BoxGeometry(width, height, depth), [x, height / 2, z], options);

const floor = new PlaneGeometry(YARD, YARD, TILES, TILES).rotateX(-Math.PI / 2);
for (const [parity, colour] of ['#8d97a3', '#77828f'].entries()) {
  const tileOf = (at) => Math.floor(at / 6);
  const indices = floor.index.array.filter((_, at) => (tileOf(at) + Math.floor(tileOf(at) / TILES)) % 2 === parity);
  add('floor', colour, floor, [0, 0, 0], { indices });
}
for (const side of [-YARD / 2, YARD / 2]) {
  block('wall', '#c9c2b4', [YARD, 8, 1], [0, side]);
  block('wall', '#c9c2b4', [1, 8, YARD], [side, 0]);
}
for (let n = 0; n < 8; n++) block('stair', n % 2 ? '#e69f00' : '#c98700', [5, 0.3 * (n + 1), 0.8], [0, 10 - 0.8 * n]);
block('terrace', '#e69f00', [5, 2.4, 8], [0, 0]);
for (let n = 0; n < 4; n++) block('pad', '#d55e00', [3, 2.4, 3], [-3 * n, -9 - 6 * n]);
// A prism too steep to stand on, for surfing.
add('ramp', '#cc79a7', new CylinderGeometry(5, 5, 36, 3).rotateX(-Math.PI / 2), [17, 2.5, -8]);
block('ice_slick', '#bfe8ff', [9, 0.1, 26], [-10, 6]);
block('pool_water', '#0072b2', [10, 3, 14], [-24, -4], { opacity: 0.55 });
scene.addChild(gltf.createNode('spawn').setTranslation([0, 0, 18]));

await new NodeIO().write(fileURLToPath(new URL('public/level.glb', import.meta.url)), gltf);
