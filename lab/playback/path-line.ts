import { Color, InterleavedBufferAttribute } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { RunPoint } from 'wishdir/analysis';
import { inks } from '../hud/pen.ts';
import type { AnalysedRun } from './analysed-run.ts';
import { rowAt } from './frame-table.ts';

/** Clear of the floor that the feet are on. */
const LIFT = 3;
/** Single ticks flicker, so a colour is that of this many points on each side. */
const BLEND = 3;
/** Each segment has two ends of three numbers, for its place and its colour alike. */
const STRIDE = 6;
const ENDS = { instanceStart: 0, instanceEnd: 3, instanceColorStart: 0, instanceColorEnd: 3 };

const [loss, middling, gain] = [inks.loss, inks.text, inks.gain].map((ink) => new Color(ink));
const unscored = new Color(inks.muted);

/** As CSS, from no gain to all of it. */
export const PATH_GRADIENT = `linear-gradient(to right, ${inks.loss}, ${inks.text}, ${inks.gain})`;

function shadeAt(track: readonly RunPoint[], at: number): Color {
  const near = track.slice(Math.max(0, at - BLEND), at + BLEND + 1).flatMap(({ efficiency }) => efficiency ?? []);
  if (near.length === 0) return unscored;
  const mean = near.reduce((sum, share) => sum + Math.max(0, share), 0) / near.length;
  return middling.clone().lerp(mean < 0.5 ? loss : gain, Math.min(1, Math.abs(2 * mean - 1)));
}

/** The path of the feet, in one colour or else by efficiency. */
export class PathLine extends LineSegments2 {
  /** When each segment ends. */
  private readonly times: Float64Array;

  constructor({ run, analysis: { track } }: AnalysedRun, colour?: string) {
    const feet = run.game.standingHull.mins[2] + LIFT;
    const plain = colour === undefined ? undefined : new Color(colour);
    const [positions, colours] = [0, 1].map(() => new Float32Array(STRIDE * track.length));
    for (const [at, to] of track.entries()) {
      const from = to.broken ? to : (track[at - 1] ?? to);
      const { r, g, b } = plain ?? shadeAt(track, at);
      positions.set([from.x, from.y, from.z + feet, to.x, to.y, to.z + feet], STRIDE * at);
      colours.set([r, g, b, r, g, b], STRIDE * at);
    }
    super(
      new LineSegmentsGeometry().setPositions(positions).setColors(colours),
      new LineMaterial({ vertexColors: true, transparent: true }),
    );
    this.times = Float64Array.from(track, ({ timeMs }) => timeMs);
  }

  /** Draws only a stretch, by starting further into the same buffers. */
  show(fromMs: number, toMs: number, pixels: number, throughWalls: boolean): void {
    const { geometry, material, times } = this;
    const first = rowAt({ times }, fromMs);
    for (const [name, end] of Object.entries(ENDS)) {
      const { data } = geometry.getAttribute(name) as InterleavedBufferAttribute;
      geometry.setAttribute(name, new InterleavedBufferAttribute(data, 3, STRIDE * first + end));
    }
    geometry.instanceCount = rowAt({ times }, toMs) - first + 1;
    material.linewidth = pixels;
    material.depthTest = !throughWalls;
  }
}
