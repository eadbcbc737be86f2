// On the ground a push crosses hundreds of snap zones. Its unrounded path is so smooth that a polynomial through
// five ticks follows it to within float32 noise, and only a yaw that lands that near to an edge needs its own tick.

import type { Probe } from './probe.ts';
import { noise, type Sample } from './sample.ts';

export const SKETCH_POINTS = 5;
/** A fourth difference above this, in units/s, tells of a jump or a flicker. */
const ROUGH = 0.004;
/** The share of the fourth difference that is allowed for a kink too slight to count as rough. */
const KINK_SHARE = 1 / 8;

/** The unrounded velocity over a short span of yaws, in a game that rounds it. */
export class Sketch {
  private readonly probe: Probe;
  private readonly notches: Float64Array = new Float64Array(SKETCH_POINTS);
  /** Newton's divided differences. */
  private readonly xs: Float64Array = new Float64Array(SKETCH_POINTS);
  private readonly ys: Float64Array = new Float64Array(SKETCH_POINTS);
  /** How far a real tick may be from the sketch. */
  private doubt: number = Number.POSITIVE_INFINITY;

  constructor(probe: Probe) {
    this.probe = probe;
  }

  /** Draws it through real samples that are evenly spread from `first` on. Returns whether they are smooth. */
  draw(first: Sample): boolean {
    const { notches, xs, ys } = this;
    const last = SKETCH_POINTS - 1;
    for (let k = 0, sample = first; k <= last; k++, sample = sample.next) {
      notches[k] = sample.notch;
      xs[k] = sample.rawX;
      ys[k] = sample.rawY;
    }
    let toDifference = 1;
    for (let order = 1; order <= last; order++) {
      toDifference *= (order * (notches[last] - notches[0])) / last;
      for (let k = last; k >= order; k--) {
        xs[k] = (xs[k] - xs[k - 1]) / (notches[k] - notches[k - order]);
        ys[k] = (ys[k] - ys[k - 1]) / (notches[k] - notches[k - order]);
      }
    }
    const roughness = Math.max(Math.abs(xs[last]), Math.abs(ys[last])) * toDifference;
    this.doubt = 2 * noise(first) + KINK_SHARE * roughness;
    return roughness < ROUGH;
  }

  /**
   * Fills in a sample if there is no doubt how it rounds. Its push is copied from `neighbour`: that tells
   * which rule holds, but is not fit to be reported.
   */
  infer(sample: Sample, neighbour: Sample): boolean {
    const { notches, xs, ys, doubt, probe } = this;
    let x = 0;
    let y = 0;
    for (let k = SKETCH_POINTS - 1; k >= 0; k--) {
      x = x * (sample.notch - notches[k]) + xs[k];
      y = y * (sample.notch - notches[k]) + ys[k];
    }
    const truncates = probe.snap === 'truncate';
    const lift = truncates ? 0 : 0.5;
    const cellX = Math.floor(x + lift - doubt);
    const cellY = Math.floor(y + lift - doubt);
    if (x + lift + doubt >= cellX + 1 || y + lift + doubt >= cellY + 1) return false;
    sample.x = truncates && cellX < 0 ? cellX + 1 : cellX;
    sample.y = truncates && cellY < 0 ? cellY + 1 : cellY;
    sample.rawX = x;
    sample.rawY = y;
    sample.edge = sample.notch;
    sample.wishspeed = neighbour.wishspeed;
    sample.step = neighbour.step;
    sample.projection = neighbour.projection;
    probe.rate(sample);
    return true;
  }
}
