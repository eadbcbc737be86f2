// What one view leaves for another.

import { signal } from '@preact/signals';
import type { Run } from 'wishdir';
import type { Scenery } from '../scene/scenery.ts';

export interface NamedRun {
  readonly name: string;
  readonly run: Run;
  /** How to draw the run's world, if there is more to it than its solids. */
  readonly scenery?: Scenery;
  /** Downloads it as a run file, if it is one that would otherwise be lost. */
  readonly save?: () => void;
}

/** The run last played in Play, for Analyse. */
export const lastPlayed = signal<NamedRun | undefined>(undefined);

/** One of Solve's runs, with what it achieves: a distance, the width of a gap or a speed. */
export interface Race extends NamedRun {
  readonly goal: { readonly problem: 'longjump' | 'gap' | 'speed'; readonly value: number; readonly height: number };
}

/** A run to race in Play, as a ghost on its own world and in its own game. Play clears it when it takes it. */
export const runToRace = signal<Race | undefined>(undefined);
