import type { RunHead } from '../run/replay.ts';
import { warn } from './terminal.ts';

/** A run that was converted from a demo has no world unless it was given one. `remedy` says how to give it. */
export function warnIfNoMap(path: string, { recording, world }: RunHead, remedy: string): void {
  if (recording === undefined || world.collider.solidCount > 0) return;
  const map = recording.map === '' ? '' : ` (${recording.map})`;
  warn(
    `${path}: the run has no map, so the player falls through space. A ${recording.kind} holds none: give the map${map} ${remedy}`,
  );
}
