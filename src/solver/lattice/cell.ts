import type { Snap } from '../../movement/game.ts';

/** The velocities that snap to one whole-number velocity, as a box around the velocity that the push met. */
export class Cell {
  left = 0.5;
  right = 0.5;
  bottom = 0.5;
  top = 0.5;
  /** The velocity that the push met: after friction. */
  metX = 0.5;
  metY = 0.5;
  /** Each box is wider by this on every side, for the game's float32 arithmetic. */
  blur = 0.5;
  private readonly truncates: boolean;

  constructor(snap: Snap) {
    this.truncates = snap === 'truncate';
  }

  /** How far a velocity may lie from the one that it snaps to, along an axis. */
  get radius(): number {
    return (this.truncates ? 1 : 0.5) + this.blur;
  }

  place(x: number, y: number): void {
    const { truncates, blur } = this;
    this.left = x - this.metX - blur - (truncates ? (x > 0 ? 0 : 1) : 0.5);
    this.right = x - this.metX + blur + (truncates ? (x < 0 ? 0 : 1) : 0.5);
    this.bottom = y - this.metY - blur - (truncates ? (y > 0 ? 0 : 1) : 0.5);
    this.top = y - this.metY + blur + (truncates ? (y < 0 ? 0 : 1) : 0.5);
  }

  snap(value: number): number {
    return (this.truncates ? value : Math.round(value)) | 0;
  }
}
