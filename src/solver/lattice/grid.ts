import { hypot } from '../../math/functions.ts';
import type { SpeedLimit } from '../limit.ts';
import type { Problem } from '../straight/problem.ts';

/** Room for snapping and float32 arithmetic. */
const MARGIN = 3;
const ANYWHERE = { x: 0, y: 0, ticks: Infinity };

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
  /** The searched image of the start, which need not be whole, and its place, or -1 if it is not. */
  readonly startX: number;
  readonly startY: number;
  readonly start: number;
  /** Moves that the list allows but no command was found for. */
  readonly excluded: Set<number> = new Set();
  /** Where `fold` and `mirror` leave their answer. */
  x = 0;
  y = 0;

  static of({ goal, medium, ticks, x, y }: Problem, limit: SpeedLimit): Grid {
    const fastest = Math.max(hypot(x, y), limit.after(medium, hypot(x, y), ticks));
    const { reach } = limit.limits[medium][0];
    return new Grid(goal === 'speed' ? 8 : 2, fastest, reach, { x, y, ticks: medium === 'air' ? ticks : Infinity });
  }

  /** A tick changes a velocity by up to `reach`. The grid need hold no more than `ticks` of them lead to from the start. */
  constructor(images: 2 | 8, fastest: number, reach: number, start: Pick<Problem, 'x' | 'y' | 'ticks'> = ANYWHERE) {
    const pad = Math.ceil(reach) + MARGIN;
    const edge = Math.ceil(fastest) + pad;
    const spread = pad * (start.ticks + 1);
    const [x, y] = [Math.abs(start.x), Math.abs(start.y)];
    [this.startX, this.startY] = images === 8 ? [Math.max(x, y), Math.min(x, y)] : [start.x, y];
    const [nearX, nearY] = [Math.round(this.startX), Math.round(this.startY)];
    this.images = images;
    this.fastest = Math.ceil(fastest);
    this.left = Math.max(nearX - spread, images === 8 ? -pad : -edge) | 0;
    this.bottom = Math.max(nearY - spread, -pad) | 0;
    this.width = 32 * Math.ceil((Math.min(nearX + spread, edge) + 1 - this.left) / 32);
    const top = images === 8 ? Math.ceil(edge * Math.SQRT1_2) + pad : edge;
    this.height = Math.min(nearY + spread, top) + 1 - this.bottom;
    this.size = this.width * this.height;
    this.start = nearX === this.startX && nearY === this.startY ? this.indexOf(nearX, nearY) : -1;
  }

  indexOf(x: number, y: number): number {
    return (y - this.bottom) * this.width + x - this.left;
  }

  contains(x: number, y: number): boolean {
    return x >= this.left && x < this.left + this.width && y >= this.bottom && y < this.bottom + this.height;
  }

  /** The move between two places. */
  exclude(from: number, to: number): void {
    this.excluded.add((from + 1) * this.size + to);
  }

  isExcluded(from: number, to: number): boolean {
    return this.excluded.size > 0 && this.excluded.has((from + 1) * this.size + to);
  }

  /** False where this velocity and all to its left are too fast for the problem. */
  allows(x: number, y: number): boolean {
    return x >= 0 || x * x + y * y <= this.fastest * this.fastest;
  }

  /** Finds the image that is searched, and gives its place. */
  fold(x: number, y: number): number {
    this.x = this.images === 8 ? Math.max(Math.abs(x), Math.abs(y)) : x;
    this.y = this.images === 8 ? Math.min(Math.abs(x), Math.abs(y)) : Math.abs(y);
    return this.indexOf(this.x, this.y);
  }

  mirror(x: number, y: number, image: number): void {
    const across = image & 4 ? y : x;
    const along = image & 4 ? x : y;
    this.x = image & 2 ? 0 - across : across;
    this.y = image & 1 ? 0 - along : along;
  }
}
