// A run holds functions, so it cannot be posted between the page and a worker as it is.

import { type Frame, makeRun, openWorld, type Run, type RunHead, saveWorld } from 'wishdir';
import { readRun, runWriter } from 'wishdir/formats';
import type { Scenery } from '../scene/scenery.ts';
import type { NamedRun } from '../shell/shared-runs.ts';

export interface PackedRun {
  /** As in a run file, with the level but not the solids. */
  readonly header: string;
  readonly solids: ArrayBuffer;
  readonly frames: readonly Frame[];
}

export function packRun(head: RunHead, frames: readonly Frame[] = []): PackedRun {
  return { header: runWriter(head, { worldPath: 'solids' }).header, solids: saveWorld(head.world), frames };
}

export async function unpackRun({ header, solids, frames }: PackedRun): Promise<Run> {
  return makeRun({ ...(await readRun(header, { world: openWorld(solids) })), frames });
}

/** A `NamedRun` as plain data, for a worker or for storage. */
export interface PackedNamedRun {
  readonly name: string;
  readonly run: PackedRun;
  readonly scenery?: Omit<Scenery, 'world'>;
}

/** States are left out wherever a command leads to them, as they would be slow to copy. */
export function packNamedRun({ name, run, scenery }: NamedRun): PackedNamedRun {
  const frames = run.frames.map((frame) => (frame.cmd ? { ...frame, state: undefined } : frame));
  const { shapes, labels, paint, floor } = scenery ?? {};
  return { name, run: packRun(run, frames), scenery: scenery && { shapes, labels, paint, floor } };
}

export async function unpackNamedRun({ name, run: packed, scenery }: PackedNamedRun): Promise<NamedRun> {
  const run = await unpackRun(packed);
  return { name, run, scenery: scenery && { ...scenery, world: run.world } };
}
