// What lies across the middle of the screen, in the camera's own perspective: a yaw is drawn where the world shows it.

import { wrapDegrees, type YawRange, type ZoneKind, type Zones } from 'wishdir/strafe';
import { type Advice, advise } from './advice.ts';
import type { HudData } from './data.ts';
import { inks, type Pen } from './pen.ts';

const RADIANS = Math.PI / 180;
const BAR_TOP = 26;
const BAR_HEIGHT = 14;
const SNAP_HEIGHT = 9;
const THINNEST = 2;
const HINT_RISE = 76;

const ZONE_INKS: Readonly<Record<ZoneKind, string>> = {
  none: '#f3f5f81f',
  gain: `${inks.gain}cc`,
  best: inks.best,
  loss: `${inks.loss}99`,
};
/** From the least gain to the most. They get lighter, so the order shows without colour too. */
const SNAP_INKS = ['#27477d', '#2d67a8', '#3b8ccb', '#62b9ec', '#a9dcf5', inks.best];

class Perspective {
  private readonly middle: number;
  private readonly focal: number;
  /** Degrees from the middle to the edge of the screen. */
  readonly reach: number;

  constructor({ width, height }: Pen, verticalFov: number) {
    this.middle = width / 2;
    this.focal = height / 2 / Math.tan((verticalFov / 2) * RADIANS);
    this.reach = Math.atan(this.middle / this.focal) / RADIANS;
  }

  /** Where something so many degrees to the left of the view is, or else the edge that it is beyond. */
  x(degrees: number): number {
    return this.middle - this.focal * Math.tan(Math.max(-this.reach, Math.min(this.reach, degrees)) * RADIANS);
  }
}

function band(pen: Pen, lens: Perspective, { from, to }: YawRange, yaw: number, paint: (x: number, w: number) => void) {
  const first = wrapDegrees(from - yaw);
  for (const start of [first, first - 360]) {
    const [left, right] = [lens.x(start + to - from), lens.x(start)];
    if (right > left && left < pen.width) paint(left, right - left);
  }
}

export function drawZones(pen: Pen, { command, verticalFov }: HudData, zones: Zones): void {
  const { yaw = 0 } = command;
  const lens = new Perspective(pen, verticalFov);
  const top = pen.height / 2 + BAR_TOP;
  for (const zone of zones.zones) {
    band(pen, lens, zone, yaw, (x, width) => pen.box(x, top, width, BAR_HEIGHT, ZONE_INKS[zone.kind]));
  }

  const snapTop = top + BAR_HEIGHT + 3;
  const most = zones.best.gain - zones.coast;
  for (const zone of zones.snapZones) {
    if (zone.kind === 'none') continue;
    const share = most > 0 ? (zone.gain - zones.coast) / most : 0;
    const shade =
      zone.kind === 'best' ? SNAP_INKS.length - 1 : Math.floor(Math.min(0.99, share) * (SNAP_INKS.length - 1));
    const ink = zone.kind === 'loss' ? `${inks.loss}66` : SNAP_INKS[Math.max(0, shade)];
    band(pen, lens, zone, yaw, (x, width) => pen.box(x, snapTop, Math.max(1, width - 1.5), SNAP_HEIGHT, ink));
  }

  for (const { best } of [zones.left, zones.right]) {
    const off = wrapDegrees(best.yaw - yaw);
    if (best.gain <= zones.coast || Math.abs(off) > lens.reach) continue;
    pen.box(lens.x(off) - THINNEST / 2, top, THINNEST, BAR_HEIGHT, inks.best);
    pen.pointer(lens.x(off), top - 1, 0, -9, inks.best);
  }
  needle(pen, top, BAR_HEIGHT + (zones.snapZones.length > 0 ? SNAP_HEIGHT + 3 : 0));
}

const WORDS: Readonly<Record<Exclude<Advice['kind'], 'move'>, readonly [text: string, ink: string]>> = {
  keys: ['Add a side key and turn that way', inks.text],
  faster: ['Turn faster', inks.text],
  good: ['Good: keep turning', inks.best],
  slower: ['Turn slower', inks.loss],
};

/** A few words above the middle. Returns their width. */
export function drawHint(pen: Pen, text: string, colour: string = inks.text): number {
  return pen.plate(text, pen.width / 2, pen.height / 2 - HINT_RISE, { size: 19, bold: true, colour });
}

/** One target to keep the needle in, and a few words. */
export function drawAdvice(pen: Pen, { command, verticalFov }: HudData, zones: Zones): void {
  const { kind, side, from, to } = advise(zones, command);
  if (kind === 'move') return;
  const [text, colour] = WORDS[kind];
  const middle = pen.width / 2;
  const top = pen.height / 2 + BAR_TOP;
  const reach = drawHint(pen, text, colour) / 2;
  if (kind === 'keys') return;

  const lens = new Perspective(pen, verticalFov);
  const width = Math.max(8, lens.x(from) - lens.x(to));
  pen.box(Math.min(lens.x(to), pen.width - width), top, width, 20, kind === 'good' ? inks.best : `${inks.gain}dd`, 4);
  needle(pen, top, 20);
  const towards = kind === 'slower' ? side : -side;
  for (let n = kind === 'faster' ? 3 : 1; n > 0; n--) {
    pen.pointer(middle + towards * (reach + 4 + 15 * n), pen.height / 2 - HINT_RISE, -towards * 12, 0, colour);
  }
}

function needle(pen: Pen, top: number, height: number): void {
  pen.box(pen.width / 2 - 2.5, top - 5, 5, height + 10, inks.night, 2);
  pen.box(pen.width / 2 - 1, top - 4, 2, height + 8, inks.text);
}
