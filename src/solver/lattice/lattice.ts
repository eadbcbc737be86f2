import type { KeySteps, PushLaw } from '../../movement/limits.ts';
import type { SpeedLimit } from '../limit.ts';
import type { Search } from '../search.ts';
import type { Problem } from '../straight/problem.ts';
import type { Grid } from './grid.ts';
import type { Moves } from './moves.ts';

/** What the passes over one problem share. */
export interface Lattice {
  readonly problem: Problem;
  readonly limit: SpeedLimit;
  readonly search: Search;
  readonly pushes: readonly PushLaw[];
  readonly keySteps: KeySteps;
  readonly grid: Grid;
  readonly moves: Moves;
  /** A pass gives up when `moves.work` comes to this. */
  mostWork: number;
}

/** The best that a pass found, if every move in it can be made. */
export interface Path {
  readonly value: number;
  /** After each tick, the x and y of the velocity, or of a mirror image of it. */
  readonly cells: readonly (readonly [x: number, y: number])[];
}

/** A pass ends early rather than overrun its work or memory. */
export type Outcome = Path | 'nothing' | 'too large';

export function isPath(outcome: Outcome): outcome is Path {
  return typeof outcome === 'object';
}
