import { type Line, line, type PlotOptions, plot } from '../vendor/plot.ts';
import { colours, type Stroke } from './palette.ts';
import { draw, svgElement } from './svg.ts';

export interface LegendEntry extends Stroke {
  readonly label: string;
  /** A line unless told otherwise. */
  readonly shape?: 'line' | 'box' | 'dot' | 'ring';
}

/** One plot of a figure: Observable Plot's options, less its size. */
export interface Panel extends PlotOptions {
  readonly heading?: string;
}

export interface Titles {
  readonly title: string;
  readonly subtitle?: string;
}

export interface FigureOptions extends Titles {
  readonly legend?: readonly LegendEntry[];
  /** The panels of a row share its width. */
  readonly rows: readonly FigureRow[];
  readonly width?: number;
}

export interface FigureRow {
  readonly panels: readonly Panel[];
  readonly height: number;
  /** How many panels a full row has, if this one is short. */
  readonly columns?: number;
}

const WIDTH = 920;
const PADDING = 20;
const LINE_HEIGHT = 22;
const FONT_SIZE = 12;
const SWATCH = 26;
const PAPER = { rx: 8, fill: colours.paper, stroke: colours.rule };
const PANEL_DEFAULTS = { marginLeft: 52, marginTop: 24, marginBottom: 38, grid: true };
/** No text can be measured without a browser. This is a little wider than the usual fonts' letters. */
const LETTER_WIDTH = 7;

/** A title, a legend and a grid of plots as one SVG. It brings its own paper, so it reads on any page. */
export function figure(document: Document, options: FigureOptions): SVGElement {
  const { title, subtitle, legend = [], rows, width = WIDTH } = options;
  const svg = svgElement(document, 'svg', {
    role: 'img',
    'font-family': 'system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif',
    'font-size': FONT_SIZE,
    fill: colours.ink,
    color: colours.ink,
    style: 'max-width: 100%; height: auto',
  });
  draw(svg, 'title', {}, title);
  const paper = draw(svg, 'rect', { x: 0.5, y: 0.5, width: width - 1, ...PAPER });
  let y = PADDING + 14;
  draw(svg, 'text', { x: PADDING, y, 'font-size': 17, 'font-weight': 600 }, title);
  if (subtitle !== undefined) {
    y += LINE_HEIGHT;
    draw(svg, 'text', { x: PADDING, y, fill: colours.muted }, subtitle);
  }
  y = drawLegend(svg, legend, y, width) + LINE_HEIGHT / 2;
  for (const row of rows) y = drawRow(svg, row, y, width);

  const height = y + PADDING / 2;
  paper.setAttribute('height', `${height - 1}`);
  svg.setAttribute('width', `${width}`);
  svg.setAttribute('height', `${height}`);
  svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  return svg;
}

/** A line in the look of its legend entry. */
export function seriesLine<Point>(points: readonly Point[], x: keyof Point, y: keyof Point, stroke: Stroke): Line {
  const look = { stroke: stroke.colour, strokeDasharray: stroke.dash, strokeWidth: 1.8 };
  return line([...points], { x: String(x), y: String(y), ...look });
}

/** Returns the baseline of its last line. */
function drawLegend(svg: SVGElement, legend: readonly LegendEntry[], top: number, width: number): number {
  let [x, y] = [width, top];
  for (const { label, colour, dash, shape = 'line' } of legend) {
    const span = SWATCH + 20 + LETTER_WIDTH * label.length;
    if (x + span > width) [x, y] = [PADDING, y + LINE_HEIGHT];
    const middle = y - FONT_SIZE / 3;
    const outline = { stroke: colour, 'stroke-width': 2, 'stroke-dasharray': dash };
    const fill = shape === 'ring' ? 'none' : colour;
    if (shape === 'line') draw(svg, 'line', { x1: x, x2: x + SWATCH, y1: middle, y2: middle, ...outline });
    else if (shape === 'box') draw(svg, 'rect', { x, y: middle - 6, width: SWATCH, height: 12, rx: 2, fill });
    else draw(svg, 'circle', { cx: x + SWATCH - 6, cy: middle, r: 4, fill, ...outline });
    draw(svg, 'text', { x: x + SWATCH + 6, y }, label);
    x += span;
  }
  return y;
}

/** Returns its bottom. */
function drawRow(svg: SVGElement, row: FigureRow, top: number, full: number): number {
  const { panels, height, columns = panels.length } = row;
  const width = Math.floor((full - PADDING) / columns);
  const y = top + (panels.some(({ heading }) => heading !== undefined) ? LINE_HEIGHT : 0);
  for (const [column, { heading, ...options }] of panels.entries()) {
    const x = PADDING / 2 + column * width;
    if (heading !== undefined)
      draw(svg, 'text', { x: x + PADDING / 2, y: y - 4, 'font-weight': 600, 'font-size': 13 }, heading);
    const drawn = plot({ ...PANEL_DEFAULTS, ...options, document: svg.ownerDocument, width, height });
    // Plot's own style sheet is for a plot that stands alone in a page.
    drawn.querySelector('style')?.remove();
    const group = draw(svg, 'g', { transform: `translate(${x},${y})`, 'font-size': 11, 'text-anchor': 'middle' });
    group.append(...drawn.childNodes);
  }
  return y + height;
}
