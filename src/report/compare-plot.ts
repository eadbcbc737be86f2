import { techniques } from '../strafe/techniques.ts';
import type { TrackPoint, Trial } from '../strafe/trial.ts';
import { dot, ruleY } from '../vendor/plot.ts';
import { type FigureRow, figure, type Panel, seriesLine, type Titles } from './figure.ts';
import { colours, type Stroke, seriesStroke } from './palette.ts';
import { thin } from './thin.ts';

/** One game and technique at one command length. */
export interface SweepPoint {
  readonly game: string;
  readonly technique: string;
  readonly msec: number;
  readonly jumpHeight: number;
  readonly speed: number;
}

const MOST_COLUMNS = 3;
/** A line needs no more points than its panel has pixels. */
const POINTS_A_LINE = 900;

/** For each game, speed over time and the path from above, with a line for each technique. */
export function comparePlot(document: Document, trials: readonly Trial[], titles: Titles): SVGElement {
  const games = distinct(trials.map(({ game }) => game));
  const names = distinct(trials.map(({ technique }) => technique));
  // A technique keeps its look from one figure to the next.
  const order = distinct([...Object.keys(techniques), ...names]);
  const strokeOf = (technique: string): Stroke => seriesStroke(order.indexOf(technique));
  const columns = Math.min(MOST_COLUMNS, games.length);
  const lines = (game: string, x: keyof TrackPoint, y: keyof TrackPoint): Panel['marks'] =>
    trials
      .filter((trial) => trial.game === game)
      .map(({ track, technique }) => seriesLine(thin(track, POINTS_A_LINE / columns), x, y, strokeOf(technique)));

  const largest = (of: (point: TrackPoint) => number): number =>
    trials.reduce((most, { track }) => Math.max(most, ...track.map(of)), 1);
  const speeds = games.map((game) => ({
    heading: `${game}: speed`,
    x: { label: 'seconds', ticks: 5, labelArrow: false },
    y: { label: 'units/s', domain: [0, largest(({ speed }) => speed)], nice: true, ticks: 5, labelArrow: false },
    marks: [ruleY([0], { stroke: colours.muted }), lines(game, 'seconds', 'speed')],
  }));
  const far = largest(({ x }) => x);
  const wide = largest(({ y }) => Math.max(100, Math.abs(y)));
  const paths = games.map((game) => ({
    heading: `${game}: path from above`,
    x: { label: 'x', domain: [-largest(({ x }) => -x), far], ticks: 4, labelArrow: false },
    y: { label: 'y', domain: [-wide, wide], nice: true, ticks: 3, labelArrow: false },
    marks: lines(game, 'x', 'y'),
  }));
  const rows = [...inRows(speeds, columns, columns === MOST_COLUMNS ? 200 : 280), ...inRows(paths, columns, 150)];
  return figure(document, { ...titles, legend: names.map((label) => ({ label, ...strokeOf(label) })), rows });
}

/** Jump height and final speed against the length of a command. */
export function sweepPlot(document: Document, points: readonly SweepPoint[], titles: Titles): SVGElement {
  const manyTechniques = distinct(points.map(({ technique }) => technique)).length > 1;
  const labelOf = ({ game, technique }: SweepPoint): string => (manyTechniques ? `${game} ${technique}` : game);
  const legend = distinct(points.map(labelOf)).map((label, index) => ({ label, ...seriesStroke(index + 1) }));
  const panel = (heading: string, y: 'jumpHeight' | 'speed', unit: string): Panel => ({
    heading,
    x: { label: 'milliseconds a command', labelArrow: false },
    y: { label: unit, nice: true, zero: true, labelArrow: false },
    marks: legend.map((entry) => {
      const own = points.filter((point) => labelOf(point) === entry.label);
      return [seriesLine(own, 'msec', y, entry), dot(own, { x: 'msec', y, r: 2.5, fill: entry.colour })];
    }),
  });
  const panels = [panel('Jump height', 'jumpHeight', 'units'), panel('Final speed', 'speed', 'units/s')];
  return figure(document, { ...titles, legend, rows: [{ panels, height: 320 }] });
}

function distinct(names: readonly string[]): string[] {
  return [...new Set(names)];
}

function inRows(panels: readonly Panel[], columns: number, height: number): FigureRow[] {
  const rows = Array.from({ length: Math.ceil(panels.length / columns) }, (_, row) => row * columns);
  return rows.map((from) => ({ panels: panels.slice(from, from + columns), columns, height }));
}
