import * as THREE from 'three';
import { describe, expect, test } from 'vitest';
import { cpm, createPlayer, games, hull, step, vq3 } from '../../src/index.ts';
import { CameraController, toMetres, toUnits, worldFromObject } from '../../src/play/three/index.ts';
import { newTrace } from '../support/trace.js';

const box = (name = '', size = [2, 2, 2]) => Object.assign(new THREE.Mesh(new THREE.BoxGeometry(...size)), { name });
const group = (...children) => new THREE.Group().add(...children);
const moved = (object, ...position) => {
  object.position.set(...position);
  return object;
};

/** The height in metres at which a small box, let down from above, comes to rest; null if it never does. */
function heightAt(world, x, z, unitsPerMetre) {
  const trace = Object.assign(newTrace(vq3, world), { hull: hull([-1, -1, 0], [1, 1, 2]) });
  const [from, to] = [50, -50].map((y) => Float32Array.from(toUnits({ x, y, z }, unitsPerMetre)));
  trace.between(from, to);
  return trace.fraction === 1 ? null : Math.round(toMetres(trace.position, undefined, unitsPerMetre).y * 10) / 10;
}

test("a scene's up is the game's z, and its forward the game's y", () => {
  expect(toUnits(new THREE.Vector3(1, 2, -3), 10)).toEqual([10, 30, 20]);
  expect(toMetres([10, 30, 20], undefined, 10).toArray()).toEqual([1, 2, -3]);
  expect(toMetres([100, 0, 0]).x).toBeCloseTo(2.54, 9);
});

describe('a world from an Object3D', () => {
  test('follows every transform above a mesh, also those above the root, before any frame is drawn', () => {
    const root = moved(group(moved(box(), 5, 0, 0)), 0, 3, 0);
    root.rotation.y = Math.PI / 2;
    group(root).scale.setScalar(2);
    const world = worldFromObject(root);
    expect([heightAt(world, 0, -10), heightAt(world, 10, 0)]).toEqual([8, null]);
  });

  test('holds each drawn instance, mirrored or not, and hidden meshes', () => {
    const instances = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2).translate(0, 0, 3), undefined, 3);
    instances.setMatrixAt(1, new THREE.Matrix4().makeScale(1, 2, -1));
    instances.setMatrixAt(2, new THREE.Matrix4().makeTranslation(0, 0, 10));
    Object.assign(moved(instances, 20, 0, 0), { count: 2, visible: false });
    const world = worldFromObject(instances);
    expect([3, -3, 13].map((z) => heightAt(world, 20, z))).toEqual([1, 2, null]);
  });

  test('reads packed, unindexed and morphed vertices, within the draw range', () => {
    const geometry = new THREE.PlaneGeometry(2, 2, 2, 1).rotateX(-Math.PI / 2).toNonIndexed();
    const { array } = geometry.attributes.position;
    geometry.setAttribute(
      'position',
      new THREE.BufferAttribute(
        Int16Array.from(array, (x) => x * 32767),
        3,
        true,
      ),
    );
    geometry.morphAttributes.position = [
      new THREE.BufferAttribute(
        array.map((x, at) => (at % 3 === 1 ? 4 : x)),
        3,
      ),
    ];
    geometry.setDrawRange(0, 6);
    const mesh = new THREE.Mesh(geometry);
    mesh.morphTargetInfluences[0] = 0.5;
    const world = worldFromObject(mesh);
    expect([heightAt(world, -0.5, 0), heightAt(world, 0.5, 0)]).toEqual([2, null]);
  });

  test('leaves out what is marked nonsolid or filtered, at a scale of your own', () => {
    const decoration = Object.assign(group(moved(box(), 5, 0, 0)), { userData: { nonsolid: true } });
    const level = group(box(), decoration, moved(box('sky'), 10, 0, 0), new THREE.Points(), new THREE.Mesh());
    const world = worldFromObject(level, { unitsPerMetre: 64, filter: ({ name }) => name !== 'sky' });
    expect([0, 5, 10].map((x) => heightAt(world, x, 0, 64))).toEqual([1, null, null]);
  });

  const floor = (name) => moved(box(name, [100, 2, 100]), 0, -1, 0);
  const after = (level, game, start, command = {}) => {
    const world = worldFromObject(level);
    const player = createPlayer(game, start);
    for (let tick = 0; tick < 100; tick++) step(player, command, world);
    return player;
  };

  test('is slick by name, by userData or by one material of several', () => {
    const glide = (level) => after(level, vq3, { velocity: [300, 0, 0] }).velocity[0];
    const withMaterials = (slickSide) => {
      const material = [0, 1, 2, 3, 4, 5].map(
        (side) => new THREE.MeshBasicMaterial({ name: side === slickSide ? 'Slick' : '' }),
      );
      return Object.assign(floor(), { material });
    };
    const [TOP, BOTTOM] = [2, 3];
    const slick = [
      floor('Ice_slick.001'),
      Object.assign(group(floor()), { userData: { slick: 1 } }),
      withMaterials(TOP),
    ];
    expect(slick.map((level) => glide(level) > 290)).toEqual([true, true, true]);
    expect([floor('slicker'), withMaterials(BOTTOM)].map(glide)).toEqual([0, 0]);
  });

  test('has water, even when mirrored, and ladders', () => {
    const pool = box('water', [20, 20, 20]);
    pool.scale.x = -1;
    expect(after(group(floor(), pool), vq3).waterLevel).toBe(3);
    const climb = (name) =>
      after(group(floor(), moved(box(name, [2, 40, 2]), 2, 0, 0)), games.csgo, {}, { forward: 1 });
    expect([climb('ladder').origin[2] > 50, climb('wall').origin[2] > 1]).toEqual([true, false]);
  });

  test("takes a glTF node's name for all its materials, but not a group's name for its children", () => {
    const node = (name, ...children) => Object.assign(group(...children), { name, userData: { name } });
    const halves = [0, 18].map((start) => {
      const half = box('Cube', [20, 20, 20]);
      half.geometry.setDrawRange(start, 18);
      return half;
    });
    const ground = Object.assign(floor(), { userData: { name: 'ground' } });
    const player = after(node('Water Temple', ground, node('PoolWater', ...halves)), vq3);
    expect(player.waterLevel).toBe(3);
    // A swimmer would have sunk through a floor that was water too.
    expect(player.origin[2]).toBeGreaterThan(24);
  });

  test('leaves out a flat sheet of water, and says so', () => {
    const warnings = [];
    const sheet = Object.assign(new THREE.Mesh(new THREE.PlaneGeometry()), { name: 'Water' });
    worldFromObject(group(floor(), sheet), { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual(['"Water" is left out: it is water, but not a closed shape']);
  });

  test('refuses what it cannot use, by name', () => {
    const broken = box('Arch');
    broken.geometry.attributes.position.setX(3, Number.NaN);
    expect(() => worldFromObject(group(box(), broken))).toThrow(/"Arch".*finite/);
    expect(() => worldFromObject(new THREE.Group())).toThrow(/the mesh is empty/);
    expect(() => worldFromObject({ scene: box() })).toThrow(/needs an Object3D, such as gltf.scene/);
    expect(() => worldFromObject(box(), { unitsPerMetre: 0 })).toThrow(/"unitsPerMetre" must be/);
    const batch = new THREE.BatchedMesh(1, 24, 36);
    batch.addGeometry(new THREE.BoxGeometry());
    expect(() => worldFromObject(batch)).toThrow(/is a BatchedMesh/);
    const forest = new THREE.InstancedMesh(new THREE.SphereGeometry(1, 256, 256), undefined, 5000);
    expect(() => worldFromObject(forest)).toThrow(expect.objectContaining({ code: 'too-large' }));
  });
});

describe('the camera controller', () => {
  function controlled(options, spawnHeight = 1) {
    const spawn = Object.assign(moved(new THREE.Object3D(), 3, spawnHeight, 4), { name: 'PlayerSpawn' });
    spawn.rotation.y = Math.PI / 2;
    const world = worldFromObject(group(box('spawn_room', [100, 2, 100]), spawn));
    const camera = new THREE.PerspectiveCamera(50, 16 / 9);
    const element = Object.assign(new EventTarget(), { ownerDocument: new EventTarget() });
    return { camera, controller: new CameraController(camera, element, { game: cpm, world, ...options }) };
  }
  const near = (...values) => values.map((value) => expect.closeTo(value, 2));
  const facing = (camera) => camera.getWorldDirection(new THREE.Vector3()).toArray();

  test('starts at the spawn, and walks the way that the camera faces', () => {
    const { camera, controller } = controlled({ sensitivity: 1 / 0.022 });
    controller.update(0);
    expect(camera.position.toArray()).toEqual(near(3, 1 + 50.125 * 0.0254, 4));
    expect(facing(camera)).toEqual(near(-1, 0, 0));

    controller.play.controls.move(90, 30, 0);
    controller.play.controls.press('KeyW', 0);
    controller.update(200);
    expect(facing(camera)).toEqual(near(0, -0.5, -Math.sqrt(0.75)));
    expect([camera.position.x, camera.position.z < 3.5]).toEqual([...near(3), true]);
  });

  test('frees a player whose spawn was put a little into the floor', () => {
    const { controller } = controlled({}, 0.9);
    controller.play.controls.press('KeyW', 0);
    for (const time of [0, 200, 400]) controller.update(time);
    expect(controller.player.onGround).toBe(true);
    expect(toMetres(controller.player.origin).x).toBeLessThan(2);
  });

  test("keeps the field of view as the game states it, or else the camera's own", () => {
    const { camera, controller } = controlled();
    const fovAfter = (change) => {
      change();
      controller.update(0);
      return THREE.MathUtils.radToDeg(2 * Math.atan(1 / camera.projectionMatrix.elements[5]));
    };
    const changes = [() => {}, () => Object.assign(controller, { fov: 90 }), () => controller.respawn(games.source)];
    expect(changes.map(fovAfter)).toEqual(near(50, 58.716, 73.74));
  });

  test('teleports the feet, and refuses a place that is no number', () => {
    const { camera, controller } = controlled({ game: games.source });
    controller.teleport(new THREE.Vector3(-7, 5, 9));
    expect(() => controller.teleport([1, 2, 3])).toThrow(/must be a finite number/);
    controller.update(0);
    expect(camera.position.toArray()).toEqual(near(-7, 5 + 64 * 0.0254, 9));
  });
});
