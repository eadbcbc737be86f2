import type { Frame } from '../run/run.ts';
import { addAccount, emptyAccount } from './causes.ts';
import type { Resimulator } from './resimulator.ts';
import type { Score, Scorer } from './scorer.ts';
import type { AnalyzedTick } from './tick.ts';

/** Over more commands than this, an even turn of the mouse is no fair guess. */
const MOST_COMMANDS = 3;

/**
 * Plays a snapshot that holds a few commands of `msec` each as if the keys stayed down and the mouse turned evenly.
 * The score stands only if the simulation then has the recorded velocity.
 */
export function scoreGap(
  { cmd, turn }: AnalyzedTick,
  frame: Frame,
  msec: number,
  sim: Resimulator,
  scorer: Scorer,
): Score | null {
  const count = (cmd?.msec ?? 0) / msec;
  if (cmd === null || !Number.isInteger(count) || count < 2 || count > MOST_COMMANDS) return null;
  const sum = emptyAccount();
  let angle: number | null = null;
  for (let left = count - 1; left >= 0; left--) {
    const command = { ...cmd, msec, yaw: (cmd.yaw ?? 0) - (turn * left) / count };
    sim.play(command, frame);
    const { before, world } = sim;
    const score = scorer.score(before, command, world, scorer.outcome(before, command, world), 0, turn);
    addAccount(sum, score);
    angle = score.angle;
  }
  return { ...sum, angle };
}
