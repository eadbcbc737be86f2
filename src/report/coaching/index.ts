export {
  coachingReport,
  comparisonReport,
  overviewReport,
  pageText,
} from './page.ts';
export { pathPlot } from './path-plot.ts';
export { anglePlot, comparisonPlot, speedPlot, type TimeRange } from './plots.ts';
export { coachingStyle } from './style.ts';
export type { Named } from './words.ts';
export * as coachingWords from './words.ts';
