// The usual ways to move a character in JavaScript. They do less than a game's tick: no acceleration model,
// and for the capsule no sweep and no stairs. All three run, turn, and jump on every landing.

import RAPIER from '@dimforge/rapier3d-compat';
import { Box3, Line3, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { builtInBrushes, vq3 } from 'wishdir';
import { randomCommands } from '../../test/support/random-play.js';
import { afresh, bestSeconds, printTable, times } from '../measure.js';
import { geometryOf, openWorld, replay, trianglesOf } from '../play.js';

export const about = 'million ticks/s beside other character controllers, and how many times faster wishdir is';

const TICKS = 5000;
const DT = 0.008;
const [SPEED, JUMP, GRAVITY] = [320, 270, 800];
const [RADIUS, HALF_HEIGHT] = [15, 28];
const START = { x: 0, y: 0, z: HALF_HEIGHT + 1 };
const yaws = randomCommands(1, TICKS, 8).map(({ yaw }) => yaw);

/** Drives a controller whose `move` says whether it ended on the ground. */
function hop(move) {
  const by = new Vector3();
  let rise = 0;
  for (const yaw of yaws) {
    const radians = (yaw * Math.PI) / 180;
    by.set(SPEED * Math.cos(radians), SPEED * Math.sin(radians), rise).multiplyScalar(DT);
    rise = move(by) && rise <= 0 ? JUMP : rise - GRAVITY * DT;
  }
}

export function wishdir(name) {
  const commands = yaws.map((yaw, tick) => ({ forward: 1, jump: tick % 2 === 0, yaw }));
  const run = { game: vq3, world: openWorld(name), commands };
  return TICKS / bestSeconds(() => replay(run));
}

const brushesOf = (label) => builtInBrushes(label.split(' ')[0]);

/** A hull for each brush, or with " mesh" after the name, the triangles that the others get. */
function shapesOf(label) {
  const { ColliderDesc } = RAPIER;
  const hulls = brushesOf(label).map((brush) => trianglesOf([brush]));
  if (!label.endsWith(' mesh'))
    return hulls
      .filter(({ length }) => length > 0)
      .map((corners) => ColliderDesc.convexHull(Float32Array.from(corners)));
  const positions = Float32Array.from(hulls.flat());
  return [
    ColliderDesc.trimesh(
      positions,
      new Uint32Array(positions.length / 3).map((_, at) => at),
    ),
  ];
}

export async function rapier(name) {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  for (const shape of shapesOf(name)) world.createCollider(shape);
  const box = world.createCollider(RAPIER.ColliderDesc.cuboid(RADIUS, RADIUS, HALF_HEIGHT));
  const controller = world.createCharacterController(0.125);
  controller.setUp({ x: 0, y: 0, z: 1 });
  controller.enableAutostep(18, 1, false);
  world.step();
  const at = new Vector3();
  const move = (by) => {
    controller.computeColliderMovement(box, by);
    box.setTranslation(at.add(controller.computedMovement()));
    return controller.computedGrounded();
  };
  const pass = () => {
    box.setTranslation(at.copy(START));
    hop(move);
  };
  // WebAssembly takes some seconds to reach its full speed.
  return TICKS / bestSeconds(pass, 4);
}

export function capsule(name) {
  const bvh = new MeshBVH(geometryOf(trianglesOf(brushesOf(name))));
  const [axis, bounds] = [new Line3(), new Box3()];
  const [onTriangle, onAxis] = [new Vector3(), new Vector3()];
  const pushOut = {
    intersectsBounds: (box) => box.intersectsBox(bounds),
    intersectsTriangle(triangle) {
      const depth = RADIUS - triangle.closestPointToSegment(axis, onTriangle, onAxis);
      if (depth <= 0) return;
      const push = onAxis.sub(onTriangle).setLength(depth);
      axis.start.add(push);
      axis.end.add(push);
    },
  };
  const move = (by) => {
    const { z } = axis.start.add(by);
    axis.end.add(by);
    bounds.makeEmpty().expandByPoint(axis.start).expandByPoint(axis.end).expandByScalar(RADIUS);
    bvh.shapecast(pushOut);
    return axis.start.z > z;
  };
  const pass = () => {
    axis.set(START, START);
    axis.start.z -= HALF_HEIGHT - RADIUS;
    axis.end.z += HALF_HEIGHT - RADIUS;
    hop(move);
  };
  return TICKS / bestSeconds(pass);
}

export default async function () {
  const rows = [];
  for (const name of ['flat', 'course', 'flat mesh', 'course mesh']) {
    const ours = await afresh(import.meta.url, 'wishdir', name);
    const row = [name, (ours / 1e6).toFixed(2)];
    for (const peer of ['rapier', 'capsule']) {
      const theirs = await afresh(import.meta.url, peer, name);
      row.push(`${(theirs / 1e6).toFixed(2)} ${times(ours / theirs)}`);
    }
    rows.push(row);
  }
  printTable(['world', 'wishdir vq3', 'Rapier box', 'three-mesh-bvh capsule'], rows);
}
