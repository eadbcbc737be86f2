// Games that round the velocity. As the yaw turns, the unrounded velocity draws a smooth path across
// a grid of whole numbers, and each cell that it visits is a snap zone. Two samples and the curve's sag
// confine the path between them to a box of cells, so no zone is missed, however narrow.

import { Scalar } from '../math/scalar.ts';
import { type Curve, isFull, PLAIN_PUSH } from './curve.ts';
import { highest, noise, type Sample, SPEED, sameVelocity } from './sample.ts';

/** A sketch spans at most this many degrees, and is worth its ticks across this many edges. */
const WIDEST_SKETCH = 15;
const FEWEST_EDGES = 3;
const FEWEST_NOTCHES = 16;

const share = new Scalar();
/** The cells that the path can visit between two samples: the lowest x and y, then the highest. */
const box = new Float64Array(4);

/**
 * The fastest of `rival` and all samples from `from` to `to`. Only boxes that could hold a faster one are opened.
 * `steady` promises that between two samples the unrounded speed only rises or only falls.
 */
export function fastestCell(curve: Curve, from: Sample, to: Sample, rival: Sample = from, steady = false): Sample {
  let top = highest(from, to, SPEED);
  if (rival.speed > top.speed) top = rival;
  for (let a = from; a !== to; ) {
    const b = a.next;
    if (b.notch - a.notch === 1 || !canBeat(curve, a, top, steady)) {
      a = b;
      continue;
    }
    // A path that cuts a corner is in the corner's cell between its two crossings.
    const cutsCorner = Math.abs(a.x - b.x) === 1 && Math.abs(a.y - b.y) === 1;
    share.value = cutsCorner ? (crossing(curve, a, 0) + crossing(curve, a, 1)) / 2 : 0.5;
    const tried = curve.splitAt(a, share);
    if (tried.speed > top.speed) top = tried;
  }
  return top;
}

/** Adds samples until every snap zone has one, and its `edge` is known to the notch. */
export function findAllCells(curve: Curve, from: Sample, to: Sample): void {
  const { probe } = curve;
  for (let a = from; a !== to; ) {
    const width = a.next.notch - a.notch;
    const parts = Math.ceil((width * probe.notchSize) / WIDEST_SKETCH);
    const isPlain = probe.onGround && !(curve.stepped || curve.strays || probe.scraping);
    const sketches = isPlain && width >= FEWEST_NOTCHES && edgesAfter(a) >= FEWEST_EDGES * parts;
    if (sketches && parts > 1) curve.split(a, a.notch + ((width / parts) | 0));
    const b = a.next;
    if (sketches) curve.sketchAfter(a);
    settle(curve, a, b, sketches && !curve.sketching);
    curve.sketching = false;
    a = b;
  }
}

const edgesAfter = ({ x, y, next }: Sample): number => Math.abs(x - next.x) + Math.abs(y - next.y);

/** Where the path is `rough`, no edge is worked out: each gets a tick on either side. */
function settle(curve: Curve, from: Sample, to: Sample, rough: boolean): void {
  for (let a = from; a !== to; ) {
    const b = a.next;
    if (b.notch - a.notch === 1 || isSettled(curve, a, rough)) a = b;
    else if (sameVelocity(a, b)) curve.halve(a);
    else splitAtEdge(curve, a);
  }
}

/** Whether the path from `a` to the next sample stays in one cell, or crosses one edge at a notch that is certain. */
function isSettled(curve: Curve, a: Sample, rough: boolean): boolean {
  const b = a.next;
  const edges = edgesAfter(a);
  if (edges > (rough || curve.stepped || b === curve.last ? 0 : 1)) return false;
  confine(curve, a);
  if (box[2] - box[0] + box[3] - box[1] > edges) return false;
  if (edges === 0) return true;

  const width = b.notch - a.notch;
  const part = crossing(curve, a, a.x === b.x ? 1 : 0);
  const rise = Math.abs(a.x === b.x ? b.rawY - a.rawY : b.rawX - a.rawX);
  const fromEnd = Math.min(part, 1 - part) + 1 / width;
  const doubt = ((4 * curve.sag(a) * fromEnd + 2 * noise(a)) * width) / rise;
  const passed = Math.floor(part * width - doubt);
  if (passed !== Math.floor(part * width + doubt)) return false;
  b.edge = a.notch + passed + 1;
  return true;
}

/** Splits between two samples of different cells, where the path should leave one. */
export function splitAtEdge(curve: Curve, a: Sample): Sample {
  const b = a.next;
  share.value = crossing(curve, a, Math.abs(a.x - b.x) >= Math.abs(a.y - b.y) ? 0 : 1);
  return curve.splitAt(a, share);
}

function canBeat(curve: Curve, a: Sample, top: Sample, steady: boolean): boolean {
  const b = a.next;
  // A long slanted path stays far from the corners of its box.
  const raw = Math.sqrt(Math.max(a.rawX * a.rawX + a.rawY * a.rawY, b.rawX * b.rawX + b.rawY * b.rawY));
  if (!curve.stepped && raw + (steady ? noise(a) : curve.sag(a)) + curve.probe.rounding <= top.speed) return false;
  confine(curve, a);
  const x = Math.max(-box[0], box[2]);
  const y = Math.max(-box[1], box[3]);
  return Math.sqrt(x * x + y * y) > top.speed;
}

/** Fills `box` for the interval after `a`. */
function confine(curve: Curve, a: Sample): void {
  const b = a.next;
  const sag = curve.sag(a);
  const shake = jitter(curve, a);
  for (let axis = 0; axis < 2; axis++) {
    const from = axis === 0 ? a.rawX : a.rawY;
    const to = axis === 0 ? b.rawX : b.rawY;
    // A path that climbs steeply enough cannot turn back. Otherwise it overshoots an end, like a parabola.
    const slack = 4 * sag - Math.abs(to - from);
    const overshoot = shake + (slack > 0 ? (slack * slack) / (16 * sag) : 0);
    box[axis] = axis === 0 ? Math.min(a.x, b.x) : Math.min(a.y, b.y);
    box[axis + 2] = axis === 0 ? Math.max(a.x, b.x) : Math.max(a.y, b.y);
    if (overshoot === 0) continue;
    const low = Math.min(from, to) - overshoot;
    const high = Math.max(from, to) + overshoot;
    const truncates = curve.probe.snap === 'truncate';
    box[axis] = Math.min(box[axis], truncates ? Math.trunc(low) : Math.round(low));
    box[axis + 2] = Math.max(box[axis + 2], truncates ? Math.trunc(high) : Math.round(high));
  }
}

/** In a command of several steps, the rounding of one step shakes the next push, unless that is a plain full one. */
function jitter(curve: Curve, a: Sample): number {
  if (!curve.stepped || (isFull(a) && isFull(a.next) && curve.probe.unexplained < PLAIN_PUSH)) return 0;
  return curve.sag(a) > 0 ? 1 : 0;
}

/** The share of the way from `a` to the next sample at which one component passes the middle edge between them. */
function crossing(curve: Curve, a: Sample, axis: number): number {
  const b = a.next;
  const cell = Math.floor((axis === 0 ? a.x + b.x : a.y + b.y) / 2);
  const edge = cell + (curve.probe.snap === 'nearest' ? 0.5 : cell >= 0 ? 1 : 0);
  return axis === 0 ? (edge - a.rawX) / (b.rawX - a.rawX) : (edge - a.rawY) / (b.rawY - a.rawY);
}
