// The names and custom properties that an author gave, as far as GLTFLoader leaves them.

import { type Mesh, type Object3D, PropertyBinding } from 'three';
import type { Labelled } from '../../collision/surface-names.ts';

/** What GLTFLoader gives. */
export interface LoadedGltf {
  readonly scene: Object3D;
  readonly parser: {
    readonly json: { readonly nodes?: readonly { mesh?: number }[]; readonly meshes?: readonly { name?: string }[] };
    readonly associations: { get(object: Object3D): { readonly nodes?: number } | undefined };
  };
}

/** The loader strips `.:/[]` from a node's name, and keeps the original in `userData`. A later renaming stands. */
export function nodeLabel(object: Object3D): Labelled {
  const original = object.userData.name;
  const isLoaded = typeof original === 'string' && object.name.startsWith(PropertyBinding.sanitizeNodeName(original));
  return { name: isLoaded ? original : object.name, extras: splitUserData(object).ofNode };
}

/** The loader turns a node with several materials into a group of meshes, and puts `userData.name` on nodes alone. */
export function nodeOf(mesh: Mesh): Object3D {
  const { parent } = mesh;
  return parent?.userData.name !== undefined && mesh.userData.name === undefined && 'isGroup' in parent ? parent : mesh;
}

/** Of the mesh that a node shows. A node's name takes the place of its mesh's, which then only the file still has. */
export function meshLabel(mesh: Mesh, gltf: LoadedGltf | undefined): Labelled {
  const node = nodeOf(mesh);
  const { nodes, meshes } = gltf?.parser.json ?? {};
  const inFile = meshes?.[nodes?.[gltf?.parser.associations.get(node)?.nodes ?? -1]?.mesh ?? -1];
  if (node === mesh) return { name: inFile?.name, extras: splitUserData(mesh).ofMesh };
  return { name: inFile?.name ?? mesh.name, extras: mesh.userData };
}

/** The loader fills one `userData` with the mesh's properties, then the node's name, then the node's properties. */
function splitUserData(object: Object3D): Record<'ofMesh' | 'ofNode', Labelled['extras']> {
  const entries = Object.entries(object.userData);
  const split = 'isMesh' in object ? Math.max(0, Object.keys(object.userData).indexOf('name')) : 0;
  return { ofMesh: Object.fromEntries(entries.slice(0, split)), ofNode: Object.fromEntries(entries.slice(split)) };
}
