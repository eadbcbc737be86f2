// `wishdir angles` for a terminal.

import type { Command } from '../../movement/command.ts';
import { degrees, signed } from '../../report/numbers.ts';
import { type Aim, wrapDegrees } from '../../strafe/aim.ts';
import type { KeyedAim } from '../../strafe/strafer.ts';
import { type Zone, type ZoneKind, type Zones, zoneAt } from '../../strafe/zones.ts';
import { table } from '../table.ts';
import { paint } from '../terminal.ts';

/** The bar spans the whole circle, in columns of this many degrees. */
const COLUMN = 5;
const COLUMNS = 360 / COLUMN + 1;
const LABEL_EVERY = 9;
/** Told apart by shape, so that colour is not needed. */
const GLYPHS: Readonly<Record<ZoneKind, string>> = { none: '·', gain: '+', best: '█', loss: '-' };
/** Rounding can break a circle into hundreds of zones. */
const MOST_ROWS = 16;
/** In units/s: too little to show. */
const NO_GAIN = 0.0005;

export function describeZones(zones: Zones, bestKeys: KeyedAim, given?: Aim): string {
  const { wishspeed, step, coast, snapZones } = zones;
  const keys =
    bestKeys.gain > coast + NO_GAIN
      ? `Of all keys, ${keyNames(bestKeys)} gains most: ${signed(bestKeys.gain, 3)} units/s at yaw ${degrees(bestKeys.yaw, 2)}.`
      : 'No keys add speed here.';
  const friction = coast === 0 ? [] : [`With no keys held, your speed changes by ${signed(coast, 3)} units/s.`];
  const noEffect = 'These keys do not accelerate you here, so it makes no difference where you look.';
  if (step === 0 || wishspeed === 0) return [noEffect, ...friction, keys].join('\n');
  const steps = `The game rounds your velocity, so the gain changes in ${snapZones.length} steps (snap zones); --json lists them.`;
  const notes = [
    'gain: the change of speed in units/s. turn: how far your path bends; positive is left.',
    'wish angle: from your velocity to where the keys push. projection: your speed in that direction.',
    `The keys add up to ${step.toFixed(2)} units/s a tick, while the projection is below ${wishspeed.toFixed(1)}.`,
    ...friction,
    ...(snapZones.length > 0 ? [steps] : []),
    keys,
  ];
  return [bar(zones), aimTable(zones, given), zoneTable(zones.zones), notes.join('\n')].join('\n\n');
}

export function keyNames({ forward = 0, right = 0 }: Command): string {
  return [['S', '', 'W'][forward + 1], ['A', '', 'D'][right + 1]].filter(Boolean).join('+');
}

/** Left is on the left, as on the player's screen. */
function bar({ zones, ahead, left, right }: Zones): string {
  const yawAt = (column: number): number => ahead + 180 - column * COLUMN;
  const kinds = Array.from({ length: COLUMNS }, (_, column) => zoneAt(zones, yawAt(column)).kind);
  // The best band is often narrower than a column.
  for (const { best } of [left, right]) {
    const column = Math.round((180 - wrapDegrees(best.yaw - ahead)) / COLUMN);
    if (zoneAt(zones, best.yaw).kind === 'best') kinds[column] = 'best';
  }
  let labels = '';
  for (let column = 0; column < COLUMNS; column += LABEL_EVERY) {
    labels = `${labels.padEnd(column)}|${Math.round(wrapDegrees(yawAt(column)))}°`;
  }
  const key = `${GLYPHS.best} best   ${GLYPHS.gain} gain   ${GLYPHS.none} no effect   ${GLYPHS.loss} loss`;
  const cells = kinds.map((kind) => (kind === 'none' || kind === 'loss' ? paint('dim', GLYPHS[kind]) : GLYPHS[kind]));
  return [`${'← look left'.padEnd(COLUMNS - 12)}look right →`, cells.join(''), labels, key].join('\n');
}

function aimTable({ left, right }: Zones, given?: Aim): string {
  const aims: [string, Aim][] = [
    ['best, left', left.best],
    ['best, right', right.best],
    ['textbook, left', left.textbook],
    ['textbook, right', right.textbook],
    ['fastest turn, left', left.fastestTurn],
    ['fastest turn, right', right.fastestTurn],
  ];
  if (given !== undefined) aims.push(['your yaw', given]);
  const rows = aims.map(([name, { yaw, gain, turn, wishAngle, projection }]) => [
    name,
    degrees(yaw, 2),
    signed(gain, 3),
    `${signed(turn, 3)}°`,
    degrees(wishAngle, 2),
    projection.toFixed(1),
  ]);
  return table(['', 'yaw', 'gain', 'turn', 'wish angle', 'projection'], rows);
}

function zoneTable(zones: readonly Zone[]): string {
  const weight = ({ kind, from, to }: Zone): number => to - from + (kind === 'best' ? 360 : 0);
  const shown = new Set(zones.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_ROWS));
  const yaw = (angle: number): string => degrees(wrapDegrees(angle), 2);
  const rows = zones
    .filter((zone) => shown.has(zone))
    .reverse()
    .map(({ kind, from, to, gain }) => [kind === 'none' ? 'no effect' : kind, yaw(to), yaw(from), signed(gain, 3)]);
  const more = zones.length > shown.size ? `\nand ${zones.length - shown.size} narrower zones, which --json lists` : '';
  return table(['zone', 'from yaw', 'to yaw', 'top gain'], rows) + more;
}
