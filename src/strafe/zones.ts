import { type Aim, aimOf } from './aim.ts';
import { centre, fastest, sharpest } from './best.ts';
import type { Curve, Side } from './curve.ts';
import { highest, LEFT_TURN, noise, RIGHT_TURN, type Sample, SPEED, sameVelocity } from './sample.ts';
import { findAllCells } from './snap-zones.ts';

/** `none`: the keys make no difference to the speed. `best`: within 1 % of the most that they can add on that side. */
export type ZoneKind = 'none' | 'gain' | 'best' | 'loss';

/** The yaws from `from` up to `to`. They are not wrapped: a list of ranges rises through 360° around `ahead`. */
export interface YawRange {
  readonly from: number;
  readonly to: number;
}

export interface Zone extends YawRange {
  readonly kind: ZoneKind;
  /** The highest gain in it. */
  readonly gain: number;
}

/** Yaws that all give the same velocity after rounding. */
export interface SnapZone extends Zone {
  /** What the tick adds to the velocity's x and y. */
  readonly dx: number;
  readonly dy: number;
}

export interface SideAngles {
  readonly best: Aim;
  readonly fastestTurn: Aim;
  /** Where `acos((wishspeed - step) / speed)` points. It knows nothing of slopes, rounding or a game's own rules. */
  readonly textbook: Aim;
}

/** All that the coming tick can do with one set of keys. */
export interface Zones {
  /** Horizontal, before the tick. */
  readonly speed: number;
  /** The yaw at which the keys push along the velocity. Higher yaws are the left side. */
  readonly ahead: number;
  /** The push at that yaw: the limit on the projection, and the most that one tick adds. */
  readonly wishspeed: number;
  readonly step: number;
  /** The gain with no direction key held: zero in the air, and the loss to friction on the ground. */
  readonly coast: number;
  readonly best: Aim;
  readonly left: SideAngles;
  readonly right: SideAngles;
  readonly zones: readonly Zone[];
  /** Empty in games that do not round the velocity. */
  readonly snapZones: readonly SnapZone[];
  /** Some yaws run into a new surface, which the figures leave out. */
  readonly blocked: boolean;
}

const BEST_BAND = 0.01;
/** A change of speed below this, in units/s, counts as none. */
const NO_EFFECT = 0.001;
/** Without rounding, no two samples are left further apart than this many degrees. */
const WIDEST_GAP = 6;
/** In degrees: how closely edges are then found, and the narrowest zone of no effect. */
const EDGE_PRECISION = 0.01;
const NARROWEST_NO_EFFECT = 0.2;

/** Sorts samples by what they do to the speed. */
class ZoneClassifier {
  readonly ahead: number;
  readonly speed: number;
  readonly coasting: number;
  readonly bestLeft: number;
  readonly bestRight: number;
  readonly slack: number;

  constructor(curve: Curve, coasting: number, left: Sample, right: Sample) {
    const bandBelow = (top: Sample): number => top.speed - Math.max(NO_EFFECT, BEST_BAND * (top.speed - coasting));
    this.ahead = curve.ahead.yawIndex;
    this.speed = curve.probe.speed;
    this.coasting = coasting;
    // Whole-number velocities compare exactly.
    this.slack = curve.probe.snap.rounds ? 0 : Math.max(NO_EFFECT, 2 * noise(left));
    this.bestLeft = bandBelow(left);
    this.bestRight = bandBelow(right);
  }

  of(sample: Sample): ZoneKind {
    const { speed } = sample;
    if (Math.abs(speed - this.coasting) <= this.slack) return 'none';
    if (speed > this.coasting && speed >= (sample.yawIndex < this.ahead ? this.bestRight : this.bestLeft))
      return 'best';
    return speed >= this.speed - this.slack ? 'gain' : 'loss';
  }
}

/** The zones of a curve that covers both sides. `coasting` is the speed after a tick without keys. */
export function findZones(curve: Curve, coasting: number, preferred: Side): Zones {
  const { probe, first, ahead, last } = curve;
  const snaps = probe.snap.rounds;
  if (snaps) findAllCells(curve, first, last);
  const left = snaps ? highest(ahead, last, SPEED) : fastest(curve, ahead, last);
  const right = snaps ? highest(first, ahead, SPEED) : fastest(curve, first, ahead);
  const angles = { left: sideAngles(curve, 'left', left), right: sideAngles(curve, 'right', right) };
  const best = aimOf(curve, centre(curve, better(left, right, preferred), first, last, SPEED));
  const kinds = new ZoneClassifier(curve, coasting, left, right);
  if (!snaps) findEdges(curve, kinds);
  return {
    speed: probe.speed,
    ahead: probe.yawOf(ahead.yawIndex),
    wishspeed: ahead.wishspeed,
    step: ahead.step,
    coast: coasting - probe.speed,
    best,
    ...angles,
    zones: listZones(curve, kinds),
    snapZones: snaps ? listSnapZones(curve, kinds) : [],
    blocked: probe.blocked,
  };
}

/** The faster of the two sides' tops, or the preferred one if they tie. */
export function better(left: Sample, right: Sample, preferred: Side): Sample {
  if (Math.abs(left.speed - right.speed) > noise(left)) return left.speed > right.speed ? left : right;
  return preferred === 'left' ? left : right;
}

function sideAngles(curve: Curve, side: Side, top: Sample): SideAngles {
  const [from, to] = side === 'left' ? [curve.ahead, curve.last] : [curve.first, curve.ahead];
  const measure = side === 'left' ? LEFT_TURN : RIGHT_TURN;
  return {
    best: aimOf(curve, centre(curve, top, from, to, SPEED)),
    fastestTurn: aimOf(curve, centre(curve, sharpest(curve, from, to, measure), from, to, measure)),
    textbook: aimOf(curve, curve.textbook(side)),
  };
}

function findEdges(curve: Curve, kinds: ZoneClassifier): void {
  const precision = Math.max(1, EDGE_PRECISION / curve.probe.yawStep);
  curve.fill(curve.first, curve.last, WIDEST_GAP);
  for (let a = curve.first; a !== curve.last; ) {
    if (a.next.yawIndex - a.yawIndex > precision && kinds.of(a) !== kinds.of(a.next)) curve.halve(a);
    else a = a.next;
  }
}

function listZones(curve: Curve, kinds: ZoneClassifier): Zone[] {
  const zones: Zone[] = [];
  for (let from = curve.first; from !== curve.last; ) {
    const kind = kinds.of(from);
    let { speed, next: to } = from;
    for (; to !== curve.last && kinds.of(to) === kind; to = to.next) speed = Math.max(speed, to.speed);
    const zone = { kind, from: unwrapped(curve, from), to: unwrapped(curve, to), gain: speed - curve.probe.speed };
    const last = zones.at(-1);
    // On its way from gain to loss the curve passes through no effect, which is a point and not a zone.
    const isPoint = kind === 'none' && kinds.slack > 0 && zone.to - zone.from < NARROWEST_NO_EFFECT;
    if (last === undefined || !(isPoint || last.kind === kind)) zones.push(zone);
    else zones[zones.length - 1] = { ...last, to: zone.to, gain: Math.max(last.gain, zone.gain) };
    from = to;
  }
  return zones;
}

function listSnapZones(curve: Curve, kinds: ZoneClassifier): SnapZone[] {
  const { speed, before } = curve.probe;
  const zones: SnapZone[] = [];
  for (let from = curve.first; from !== curve.last; ) {
    let to = from.next;
    while (to !== curve.last && sameVelocity(to, from)) to = to.next;
    zones.push({
      kind: kinds.of(from),
      from: unwrapped(curve, from),
      to: unwrapped(curve, to),
      gain: from.speed - speed,
      dx: from.x - before[0],
      dy: from.y - before[1],
    });
    from = to;
  }
  return zones;
}

export function unwrapped({ probe, ahead }: Curve, sample: Sample): number {
  return probe.yawOf(ahead.yawIndex) + (sample.edge - ahead.yawIndex) * probe.yawStep;
}

/** The zone that holds a yaw, given in any number of turns. `zones` must not be empty. */
export function zoneAt<Range extends YawRange>(zones: readonly Range[], yaw: number): Range {
  const unwound = yaw - 360 * Math.floor((yaw - zones[0].from) / 360);
  return zones.find((zone) => unwound < zone.to) ?? zones[0];
}
