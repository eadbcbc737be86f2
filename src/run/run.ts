import type { World } from '../collision/world.ts';
import type { Start, State } from '../level/state.ts';
import type { Command } from '../movement/command.ts';
import type { Game } from '../movement/game.ts';
import type { FrameNotes, Recording } from './recording.ts';

/** The distances by which a replay may stray from the recorded states, at every tick. */
export interface Tolerance {
  readonly origin: number;
  readonly velocity: number;
}

/** One line of a run: a command and the state after it. A script has no states, and a demo may lack commands. */
export interface Frame extends FrameNotes {
  readonly cmd?: Command;
  readonly state?: State;
  /** Milliseconds on the recording's own clock. Without it, time is the sum of the commands. */
  readonly time?: number;
}

/** A stretch of play, whether it was simulated, solved, played or decoded from a demo. */
export interface Run {
  /** With the run's settings applied. */
  readonly game: Game;
  readonly world: World;
  readonly start: Start;
  readonly frames: readonly Frame[];
  /** The commands of the frames that have one, in order. */
  readonly commands: readonly Command[];
  /** Without it, a replay must match the states bit for bit. */
  readonly tolerance?: Tolerance;
  readonly about?: string;
  /** What produced the states. */
  readonly oracle?: string;
  /** Of a run that was decoded from a demo or replay. */
  readonly recording?: Recording;
}

/** A run from its frames. */
export function makeRun(parts: Omit<Run, 'commands'>): Run {
  const commands: Command[] = [];
  for (const { cmd } of parts.frames) if (cmd !== undefined) commands.push(cmd);
  return { ...parts, commands };
}
