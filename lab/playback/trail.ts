import { Color, type Object3D } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { TrackPoint } from 'wishdir/analysis';
import { inks } from '../hud/pen.ts';
import type { Footage } from './footage.ts';

const WIDTH_PIXELS = 4;
/** Clear of the floor that the feet are on. */
const LIFT = 3;
/** Single ticks flicker, so a colour is that of this many points on each side. */
const BLEND = 3;

const [loss, middling, gain] = [inks.loss, inks.text, inks.gain].map((ink) => new Color(ink));
const unscored = new Color(inks.muted);

/** As CSS, from no gain to all of it. */
export const TRAIL_GRADIENT = `linear-gradient(to right, ${inks.loss}, ${inks.text}, ${inks.gain})`;

function shadeAt(track: readonly TrackPoint[], at: number): Color {
  const near = track.slice(Math.max(0, at - BLEND), at + BLEND + 1).flatMap(({ efficiency }) => efficiency ?? []);
  if (near.length === 0) return unscored;
  const mean = near.reduce((sum, share) => sum + Math.max(0, share), 0) / near.length;
  return middling.clone().lerp(mean < 0.5 ? loss : gain, Math.min(1, Math.abs(2 * mean - 1)));
}

/** The path of the feet, in one colour or else by efficiency. */
export function trailOf({ run, analysis: { track } }: Footage, colour?: string): Object3D {
  const feet = run.game.standingHull.mins[2] + LIFT;
  const [positions, colours]: number[][] = [[], []];
  for (const [at, to] of track.entries()) {
    const from = to.broken ? to : (track[at - 1] ?? to);
    if (from.x === to.x && from.y === to.y && from.z === to.z) continue;
    const { r, g, b } = colour === undefined ? shadeAt(track, at) : new Color(colour);
    positions.push(from.x, from.y, from.z + feet, to.x, to.y, to.z + feet);
    colours.push(r, g, b, r, g, b);
  }
  const geometry = new LineSegmentsGeometry().setPositions(positions).setColors(colours);
  return new LineSegments2(geometry, new LineMaterial({ vertexColors: true, linewidth: WIDTH_PIXELS }));
}
