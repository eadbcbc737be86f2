import type { Command } from '../movement/command.ts';
import { type RunHead, simulateRun } from '../run/replay.ts';
import { makeRun, type Run } from '../run/run.ts';

/** What every problem answers. */
export interface Answer {
  /** What `run` achieves when it is replayed. */
  readonly value: number;
  /** Nothing that `covers` describes does better than this. It is null if no sound bound is known. */
  readonly bound: number | null;
  /** Whether it is proven that nothing that `covers` describes does better than `value`. */
  readonly optimal: boolean;
  /** The inputs that the bound holds for, in words, or why there is no bound. */
  readonly covers: string;
  /** With the simulated state after every command. */
  readonly run: Run;
}

/** Plays commands through the real `step`. An answer takes its value from this run, never from its search. */
export function playOut(head: RunHead, commands: readonly Command[]): Run {
  return simulateRun(makeRun({ ...head, frames: commands.map((cmd) => ({ cmd })) }));
}
