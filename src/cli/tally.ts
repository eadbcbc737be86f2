import type { Player } from '../movement/player.ts';

/** Running totals of a replay. Speeds are horizontal, as players measure them. */
export class Tally {
  msec = 0;
  jumps = 0;
  speed = 0;
  topSpeed = 0;

  /** Call it after each step. */
  add({ input, events, velocity }: Player): void {
    this.msec += input.msec;
    if (events.jumped) this.jumps++;
    this.speed = Math.sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1]);
    if (this.speed > this.topSpeed) this.topSpeed = this.speed;
  }
}
