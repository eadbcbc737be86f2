export { type AnglesPlotOptions, anglesPlot } from './angles-plot.ts';
export * from './coaching/index.ts';
export { comparePlot, type SweepPoint, sweepPlot } from './compare-plot.ts';
export {
  type FigureOptions,
  type FigureRow,
  figure,
  type LegendEntry,
  type Panel,
  seriesLine,
  type Titles,
} from './figure.ts';
export { gapPlot } from './gap-plot.ts';
export { clock, count, degrees, fixed, percent, roundedUp, signed, trimmed } from './numbers.ts';
export { colours, type Stroke, seriesStroke, zoneColours } from './palette.ts';
export { svgText } from './svg.ts';
