import { dot, line, text } from '@observablehq/plot';
import type { Analysis } from '../../analysis/coach.ts';
import type { TrackPoint } from '../../analysis/track.ts';
import { figure, type LegendEntry } from '../figure.ts';
import { colours } from '../palette.ts';
import { pointsIn, type TimeRange } from './plots.ts';

/** From worst to best: warm to blue, which every common kind of colour blindness keeps apart. */
const GRADES = ['#a63603', colours.orange, '#f0d442', colours.sky, '#00508a'];
const UNGRADED = '#b4bac4';
const EFFICIENCY_STEPS = [0, 0.3, 0.55, 0.8];
/** A piece of the path takes the mean of this many points, since single ticks flicker. */
const PIECE = 8;
const MOST_PIECES = 700;
const MOST_LABELS = 40;
/** Of the plot inside its margins, in pixels. Both axes get one scale. */
const [WIDTH, TALLEST, SHORTEST] = [828, 560, 140];
const MARGINS = 62;

/** The path from above, coloured by efficiency, or by speed where there is none. Numbers mark the take-offs. */
export function pathPlot(document: Document, analysis: Analysis, range?: TimeRange): SVGElement {
  const points = ownPart(analysis, pointsIn(analysis, range));
  const scored = analysis.efficiency !== null;
  const speedStep = Math.max(10, Math.round(analysis.topSpeed / 70) * 10);
  const steps = scored ? EFFICIENCY_STEPS : [1, 2, 3, 4].map((n) => n * speedStep);
  const pieces = piecesOf(points);
  const gradeOf = (piece: readonly TrackPoint[]): string => {
    const values = piece.flatMap((point) => (scored ? point.efficiency : point.speed) ?? []);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    return values.length < piece.length / 2 ? UNGRADED : GRADES[steps.filter((step) => mean >= step).length];
  };
  // One path for each colour, with gaps, is far lighter than one for each piece.
  const strokes = [UNGRADED, ...GRADES].map((stroke) => {
    const own = pieces.filter((piece) => gradeOf(piece) === stroke);
    const corners = own.flatMap((piece) => [piece[0], piece[piece.length >> 1], piece[piece.length - 1], {}]);
    return line(corners, { x: 'x', y: 'y', stroke, strokeWidth: pieces.length < MOST_PIECES / 2 ? 4 : 2.5 });
  });

  const every = Math.ceil(analysis.jumps.length / MOST_LABELS);
  const takeoffs = analysis.jumps
    .filter(({ number, timeMs }) => number % every === 0 && timeMs >= points[0]?.timeMs)
    .flatMap(({ number, timeMs }) => {
      const point = points.find((candidate) => candidate.timeMs >= timeMs);
      return point === undefined ? [] : [{ ...point, number }];
    });
  const halo = { x: 'x', y: 'y', dy: -11, fill: colours.ink, stroke: colours.paper };
  const { x, y, height } = frameOf(points);
  const panel = {
    x: { domain: x, label: null },
    y: { domain: y, label: null, ticks: Math.ceil(height / 70) },
    marks: [
      strokes,
      dot(takeoffs, { x: 'x', y: 'y', r: 2, fill: colours.ink }),
      text(takeoffs, { ...halo, text: 'number' }),
      dot(points.slice(0, 1), { x: 'x', y: 'y', r: 6, stroke: colours.ink, strokeWidth: 2 }),
    ],
  };
  const show = (step: number): string => (scored ? `${Math.round(100 * step)} %` : `${step}`);
  const legend: LegendEntry[] = GRADES.map((colour, grade) => ({
    colour,
    shape: 'box',
    label: grade === 0 ? (scored ? 'losing speed' : `under ${steps[0]}`) : `from ${show(steps[grade - 1])}`,
  }));
  if (scored) legend.push({ colour: UNGRADED, shape: 'box', label: 'not scored' });
  legend.push({ colour: colours.ink, shape: 'ring', label: 'start' });
  const title = `The path from above, by ${scored ? 'efficiency' : 'speed'}`;
  return figure(document, { title, legend, rows: [{ panels: [panel], height: height + MARGINS }] });
}

/** A demo can hold several maps. This is the stretch on the one that it is named after. */
function ownPart({ recording }: Analysis, points: readonly TrackPoint[]): readonly TrackPoint[] {
  const mapAt = (frame: number): string | undefined =>
    recording?.parts.filter((part) => part.frame <= frame).pop()?.map;
  return points.filter(({ frame, interruption }) => interruption !== 'away' && mapAt(frame) === recording?.map);
}

/** Each begins where the one before ends, unless the player was moved. */
function piecesOf(points: readonly TrackPoint[]): TrackPoint[][] {
  const length = Math.max(PIECE, Math.ceil(points.length / MOST_PIECES));
  const pieces: TrackPoint[][] = [];
  for (const [at, point] of points.entries()) {
    const piece = pieces.at(-1);
    if (piece === undefined || point.broken) pieces.push([point]);
    else if (piece.length > length) pieces.push([points[at - 1], point]);
    else piece.push(point);
  }
  return pieces;
}

function frameOf(points: readonly TrackPoint[]): { x: number[]; y: number[]; height: number } {
  const [x, y] = (['x', 'y'] as const).map((axis) => {
    const values = points.length === 0 ? [0] : points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, span: 1.08 * (high - low) + 64 };
  });
  const unitsAPixel = Math.max(x.span / WIDTH, y.span / TALLEST);
  const height = Math.round(Math.max(SHORTEST, y.span / unitsAPixel));
  const around = (middle: number, pixels: number): number[] =>
    [-1, 1].map((end) => middle + (end * pixels * unitsAPixel) / 2);
  return { x: around(x.middle, WIDTH), y: around(y.middle, height), height };
}
