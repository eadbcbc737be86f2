import type { Side } from '../strafe/curve.ts';
import type { AnalyzedTick } from './tick.ts';

/** One turn of the mouse to one side, as GOKZ counts it. */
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

const newStrafe = (side: Side): Strafe => ({
  side,
  ticks: 0,
  gained: 0,
  lost: 0,
  sync: 0,
  width: 0,
  overlap: 0,
  deadAir: 0,
});

/** Counts one jump's strafes. Until `finish`, `sync` is a number of ticks. */
export class StrafeCounter {
  /** How often a push that gained speed took a new side. The mouse alone counts for nothing here. */
  pushes = 0;
  private readonly whole: Strafe = newStrafe('left');
  private readonly strafes: Strafe[] = [];
  private pushSide = 0;
  /** A change of speed up to this is an error of the file's. */
  private readonly noise: number;

  constructor(noise: number) {
    this.noise = noise;
  }

  /** `lateTurn` is the turn of the tick before, since GOKZ knows its direction one command late. */
  add(tick: AnalyzedTick, change: number, lateTurn: number): void {
    const { cmd, score } = tick;
    if (cmd === null) return;
    const side = lateTurn > 0 ? 'left' : 'right';
    if (lateTurn !== 0 && side !== this.strafes.at(-1)?.side) this.strafes.push(newStrafe(side));
    const strafe = this.strafes.at(-1);
    // A derived velocity jitters, but the rules' own outcome for it does not.
    const gain = score === null ? (Math.abs(change) > this.noise ? change : 0) : score.gained;
    count(this.whole, tick, gain);
    if (strafe !== undefined) count(strafe, tick, gain);

    const pushSide = score !== null && score.gained > 0 ? Math.sign(score.angle ?? 0) : 0;
    if (pushSide === 0 || pushSide === this.pushSide) return;
    this.pushSide = pushSide;
    this.pushes++;
  }

  /** The whole jump as one strafe, and each of its own. */
  finish(): { whole: Strafe; strafes: Strafe[] } {
    const share = (strafe: Strafe): Strafe => ({ ...strafe, sync: strafe.sync / Math.max(1, strafe.ticks) });
    return { whole: share(this.whole), strafes: this.strafes.map(share) };
  }
}

function count(strafe: Strafe, { cmd, marks, turn }: AnalyzedTick, gain: number): void {
  strafe.ticks++;
  strafe.width += Math.abs(turn);
  if (gain > 0) {
    strafe.gained += gain;
    strafe.sync++;
  } else strafe.lost -= gain;
  if (marks.includes('overlap')) strafe.overlap++;
  else if (!cmd?.right) strafe.deadAir++;
}
