import { hypot } from '../../math/functions.ts';
import type { SpeedLimit } from '../limit.ts';
import { speedBound } from '../straight/bound.ts';
import type { Problem } from '../straight/problem.ts';

/** Room for snapping and float32 arithmetic. */
const MARGIN = 3;

/**
 * Numbers the whole-number velocities that a problem can reach. Mirror images have the same future, so only
 * one of them is searched: that with y ≥ 0, and where only speed counts, that with x ≥ y ≥ 0.
 */
export class Grid {
  readonly left: number;
  readonly bottom: number;
  /** A multiple of 32, so that rows of bits begin with a word. */
  readonly width: number;
  readonly height: number;
  readonly size: number;
  /** No velocity of the problem is faster. */
  private readonly fastest: number;
  /** How many mirror images a velocity has, itself included. */
  readonly images: 2 | 8;
  /** The start's place, or -1 if it is not whole. */
  readonly start: number;
  /** Where `fold` and `mirror` leave their answer. */
  x = 0;
  y = 0;

  constructor(problem: Problem, limit: SpeedLimit) {
    const { medium, ticks, goal } = problem;
    this.images = goal === 'speed' ? 8 : 2;
    const pad = Math.ceil(limit.limits[medium][0].reach) + MARGIN;
    this.fastest = Math.ceil(Math.max(hypot(problem.x, problem.y), speedBound(problem, limit)));
    const fastest = this.fastest + pad;
    const spread = medium === 'air' ? pad * (ticks + 1) : Number.POSITIVE_INFINITY;
    this.fold(Math.round(problem.x), Math.round(problem.y));
    this.left = Math.max(this.x - spread, goal === 'speed' ? -pad : -fastest);
    this.bottom = Math.max(this.y - spread, -pad);
    this.width = 32 * Math.ceil((Math.min(this.x + spread, fastest) + 1 - this.left) / 32);
    const top = goal === 'speed' ? Math.ceil(fastest * Math.SQRT1_2) + pad : fastest;
    this.height = Math.min(this.y + spread, top) + 1 - this.bottom;
    this.size = this.width * this.height;
    this.start = Number.isInteger(problem.x) && Number.isInteger(problem.y) ? this.indexOf(this.x, this.y) : -1;
  }

  indexOf(x: number, y: number): number {
    return (y - this.bottom) * this.width + x - this.left;
  }

  holds(x: number, y: number): boolean {
    return x >= this.left && x < this.left + this.width && y >= this.bottom && y < this.bottom + this.height;
  }

  /** False where this velocity and all to its left are too fast for the problem. */
  allows(x: number, y: number): boolean {
    return x >= 0 || x * x + y * y <= this.fastest * this.fastest;
  }

  /** Finds the image that is searched. */
  fold(x: number, y: number): void {
    this.x = this.images === 8 ? Math.max(Math.abs(x), Math.abs(y)) : x;
    this.y = this.images === 8 ? Math.min(Math.abs(x), Math.abs(y)) : Math.abs(y);
  }

  mirror(x: number, y: number, image: number): void {
    const across = image & 4 ? y : x;
    const along = image & 4 ? x : y;
    this.x = image & 2 ? 0 - across : across;
    this.y = image & 1 ? 0 - along : along;
  }
}
