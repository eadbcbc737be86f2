import type { GapPoint } from '../solver/jump/table.ts';
import { areaX, dot, ruleY } from '../vendor/plot.ts';
import { figure, seriesLine, type Titles } from './figure.ts';
import { colours, seriesStroke } from './palette.ts';

/** For each game, the furthest edge that a jump reaches, seen from the side. What is not known is shaded. */
export function gapPlot(document: Document, points: readonly GapPoint[], titles: Titles): SVGElement {
  const legend = [...new Set(points.map(({ game }) => game))].map((label, at) => ({ label, ...seriesStroke(at) }));
  const marks = legend.map((entry) => {
    const own = points.filter(({ game, value }) => game === entry.label && value !== null);
    own.sort((a, b) => a.height - b.height);
    return [
      areaX(own, { y: 'height', x1: 'value', x2: 'bound', fill: entry.colour, fillOpacity: 0.2 }),
      seriesLine(own, 'value', 'height', entry),
      dot(own, { x: 'value', y: 'height', r: 2.5, fill: entry.colour }),
    ];
  });
  const panel = {
    heading: 'Left of a line is possible, its shade is unknown, and right of that is impossible',
    x: { label: 'width of the gap, units', nice: true, labelArrow: false },
    y: { label: 'height of the far edge, units', nice: true, labelArrow: false },
    marks: [ruleY([0], { stroke: colours.muted }), marks],
  };
  return figure(document, { ...titles, legend, rows: [{ panels: [panel], height: 480 }] });
}
