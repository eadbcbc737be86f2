import type { ZoneKind } from '../strafe/zones.ts';

/** Okabe and Ito's colours, which stay apart under every common kind of colour blindness. */
export const colours = {
  blue: '#0072b2',
  orange: '#e69f00',
  green: '#009e73',
  vermilion: '#d55e00',
  purple: '#cc79a7',
  sky: '#56b4e9',
  ink: '#1f2430',
  muted: '#5c6472',
  rule: '#d5d9e0',
  paper: '#ffffff',
} as const;

/** Gain is blue and loss is warm, since red against green is the pair that fails most often. */
export const zoneColours: Readonly<Record<ZoneKind, string>> = {
  none: colours.rule,
  gain: colours.sky,
  best: colours.blue,
  loss: colours.orange,
};

export interface Stroke {
  readonly colour: string;
  /** As in SVG's `stroke-dasharray`. */
  readonly dash?: string;
}

const SERIES = ['ink', 'blue', 'orange', 'green', 'purple', 'vermilion', 'sky'] as const;
const DASHES = [undefined, undefined, '7 4', '2 3', '9 3 2 3'];

/** The look of the nth line of a plot. Dashes tell lines apart without colour, and let one show through another. */
export function seriesStroke(index: number): Stroke {
  return { colour: colours[SERIES[index % SERIES.length]], dash: DASHES[index % DASHES.length] };
}
