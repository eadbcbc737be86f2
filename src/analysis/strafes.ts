import type { Side } from '../strafe/curve.ts';
import type { Motion } from './tick.ts';

/** One turn of the mouse to one side. */
export interface Strafe {
  readonly side: Side;
  ticks: number;
  /** Units/s won and lost, over the ticks that did each. */
  gained: number;
  lost: number;
  /** The share of ticks that were faster than the one before. */
  sync: number;
  /** Degrees turned. */
  width: number;
  /** Ticks with both left and right held, and with neither. */
  overlap: number;
  deadAir: number;
}

function newStrafe(side: Side): Strafe {
  return { side, ticks: 0, gained: 0, lost: 0, sync: 0, width: 0, overlap: 0, deadAir: 0 };
}

/** Counts one jump's strafes. Until `finish`, `sync` is a number of ticks. */
export class StrafeCounter {
  private readonly whole: Strafe = newStrafe('left');
  private readonly strafes: Strafe[] = [];
  /** A server's plugin runs before the move, so it sees each turn one command late. */
  private lateTurn: number;

  constructor(turnBefore: number) {
    this.lateTurn = turnBefore;
  }

  add(tick: Motion, gain: number): void {
    const { lateTurn } = this;
    this.lateTurn = tick.turn;
    if (tick.cmd === null) return;
    const side = lateTurn > 0 ? 'left' : 'right';
    if (lateTurn !== 0 && side !== this.strafes.at(-1)?.side) this.strafes.push(newStrafe(side));
    const strafe = this.strafes.at(-1);
    count(this.whole, tick, gain);
    if (strafe !== undefined) count(strafe, tick, gain);
  }

  /** The whole jump as one strafe, and each of its own. */
  finish(): { whole: Strafe; strafes: Strafe[] } {
    const share = (strafe: Strafe): Strafe => ({ ...strafe, sync: strafe.sync / Math.max(1, strafe.ticks) });
    return { whole: share(this.whole), strafes: this.strafes.map(share) };
  }
}

function count(strafe: Strafe, { cmd, marks, turn }: Motion, gain: number): void {
  strafe.ticks++;
  strafe.width += Math.abs(turn);
  if (gain > 0) {
    strafe.gained += gain;
    strafe.sync++;
  } else strafe.lost -= gain;
  if (marks.includes('overlap')) strafe.overlap++;
  else if (!cmd?.right) strafe.deadAir++;
}
