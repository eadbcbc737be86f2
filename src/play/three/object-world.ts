import { MathUtils, type Mesh, type Object3D, Vector3 } from 'three';
import { worldCheck } from '../../check.ts';
import { meshWorld } from '../../collision/mesh/mesh-world.ts';
import { hasMark, type Labelled } from '../../collision/surface-names.ts';
import { SPAWN_HEIGHT, type Spawn, type World } from '../../collision/world.ts';
import { quote } from '../../errors.ts';
import { type LoadedGltf, meshLabel, nodeLabel } from './labels.ts';
import { LevelParts } from './level-parts.ts';
import { checkScale, toUnits } from './vectors.ts';

export interface ObjectWorldOptions {
  /** By default a unit is an inch. */
  readonly unitsPerMetre?: number;
  /** Return false to leave out an object and all below it. */
  readonly filter?: (object: Object3D) => boolean;
  /** Told of anything left out that its author may have meant to count; `console.warn` by default. */
  readonly onWarning?: (message: string) => void;
}

/** A world from every mesh under an object or in a loaded glTF, shown or hidden, where it stands in the scene now. */
export function worldFromObject(source: Object3D | LoadedGltf, options: ObjectWorldOptions = {}): World {
  const gltf = (source as LoadedGltf)?.parser && (source as LoadedGltf);
  const root = gltf?.scene ?? (source as Object3D);
  if (!root?.isObject3D)
    worldCheck.refuse(`worldFromObject needs an Object3D, such as gltf.scene, or a loaded glTF, not ${quote(root)}`);
  const unitsPerMetre = checkScale(options.unitsPerMetre);
  const { filter = () => true, onWarning = console.warn } = options;
  const level = new LevelParts(unitsPerMetre);
  const spawns: Spawn[] = [];
  const visit = (object: Object3D, inherited: readonly Labelled[]): void => {
    if (!filter(object)) return;
    if ((object as Mesh).isMesh) level.add(object as Mesh, [meshLabel(object as Mesh, gltf), ...inherited]);
    else if (isSpawn(object)) spawns.push(spawnAt(object, unitsPerMetre));
    // A group hands down its custom properties but not its name: a "Water Temple" is not all water.
    for (const child of object.children) visit(child, [{ extras: nodeLabel(object).extras }, ...inherited]);
  };

  root.updateWorldMatrix(true, false);
  // Unlike the call above, this one also poses skinned meshes.
  root.updateMatrixWorld(true);
  visit(root, []);
  return meshWorld({ parts: level.finish(onWarning), spawns: spawns.length > 0 ? spawns : undefined });
}

/** Only an empty object is one: a mesh or group named "Spawn room" is a room. */
function isSpawn(object: Object3D): boolean {
  return object.children.length === 0 && hasMark(nodeLabel(object), 'spawn') === true;
}

/** The feet go where the object is, and the player looks down its -z, as a camera would. */
function spawnAt({ matrixWorld }: Object3D, unitsPerMetre: number): Spawn {
  const [x, y, z] = toUnits(new Vector3().setFromMatrixPosition(matrixWorld), unitsPerMetre);
  const [aheadX, aheadY] = toUnits(new Vector3(0, 0, -1).transformDirection(matrixWorld));
  return { origin: [x, y, z + SPAWN_HEIGHT], yaw: MathUtils.radToDeg(Math.atan2(aheadY, aheadX)) };
}
