import { type Aim, wrapDegrees } from '../strafe/aim.ts';
import type { ZoneKind, Zones } from '../strafe/zones.ts';
import { dot, line, rect, ruleY } from '../vendor/plot.ts';
import { figure, type LegendEntry, type Panel, type Titles } from './figure.ts';
import { colours, zoneColours } from './palette.ts';

export interface AnglesPlotOptions extends Titles {
  readonly zones: Zones;
  /** From `Strafer.profile`. */
  readonly profile: readonly Aim[];
}

const ZONE_KINDS: readonly ZoneKind[] = ['none', 'gain', 'best', 'loss'];
const labelOf = (kind: ZoneKind): string => (kind === 'none' ? 'no effect' : kind);
/** Degrees of loss that are shown beyond the last zone of any other kind. */
const MARGIN = 25;
/** Braking can dwarf any gain, so the axis goes only this many times as far down as up. */
const DEEPEST = 1.2;

/** Gain and turn against yaw, over the zones. Yaw grows to the left, as it does on the player's screen. */
export function anglesPlot(document: Document, { title, subtitle, zones, profile }: AnglesPlotOptions): SVGElement {
  const { ahead, coast, left, right } = zones;
  const edges = zones.zones.filter(({ kind }) => kind !== 'loss').flatMap(({ from, to }) => [ahead - from, to - ahead]);
  const reach = Math.min(180, Math.max(45, ...edges) + MARGIN);
  const inView = ({ yaw }: Aim): boolean => Math.abs(yaw - ahead) <= reach;
  const shown = profile.filter(inView);
  const near = (aim: Aim): Aim => ({ ...aim, yaw: ahead + wrapDegrees(aim.yaw - ahead) });
  const x = { domain: [ahead + reach, ahead - reach], tickFormat: (yaw: number) => `${wrapDegrees(yaw)}°`, ticks: 12 };

  const rise = Math.max(zones.best.gain - coast, 0.1);
  const lowest = Math.max(Math.min(coast, ...shown.map(({ gain }) => gain)), coast - DEEPEST * rise);
  const [bottom, top] = [lowest - 0.05 * rise, Math.max(0, coast + rise) + 0.1 * rise];
  const bar = { x1: 'from', x2: 'to', fill: ({ kind }: { kind: ZoneKind }) => zoneColours[kind], clip: true };
  const curve = { x: 'yaw', stroke: colours.ink, strokeWidth: 1.5 };
  const mark = (aims: Aim[], y: 'gain' | 'turn', look: object): ReturnType<typeof dot> =>
    dot(aims.map(near).filter(inView), { x: 'yaw', y, r: 4, strokeWidth: 2, ...look });

  const gainPanel = {
    x: { ...x, label: null },
    y: {
      domain: [bottom - 0.12 * (top - bottom), top],
      label: 'gain in one tick (units/s)',
      tickFormat: (gain: number) => (gain < bottom ? '' : `${gain}`),
    },
    color: { type: 'identity' as const },
    marginBottom: 24,
    marks: [
      rect([...zones.zones], { ...bar, y1: bottom, y2: top, fillOpacity: 0.18 }),
      rect([...zones.zones], { ...bar, y1: bottom - 0.12 * (top - bottom), y2: bottom - 0.03 * (top - bottom) }),
      ruleY([0], { stroke: colours.muted }),
      line(shown, { ...curve, y: ({ gain }: Aim) => (gain < bottom ? undefined : gain) }),
      mark([left.best, right.best], 'gain', { fill: colours.blue, stroke: colours.blue }),
      mark([left.textbook, right.textbook], 'gain', { stroke: colours.vermilion, r: 6 }),
    ],
  };
  const turnPanel: Panel = {
    x: { ...x, label: 'yaw, as the player sees it: higher is further left', labelArrow: false, labelAnchor: 'center' },
    y: { label: 'turn to the left in one tick (°)', nice: true, ticks: 5 },
    marks: [
      ruleY([0], { stroke: colours.muted }),
      line(shown, { ...curve, y: 'turn' }),
      mark([left.fastestTurn, right.fastestTurn], 'turn', { fill: colours.green, stroke: colours.green }),
    ],
  };
  const legend: LegendEntry[] = [
    ...ZONE_KINDS.map((kind) => ({ label: labelOf(kind), colour: zoneColours[kind], shape: 'box' as const })),
    { label: 'best angle', colour: colours.blue, shape: 'dot' },
    { label: 'textbook angle', colour: colours.vermilion, shape: 'ring' },
    { label: 'fastest turn', colour: colours.green, shape: 'dot' },
  ];
  const rows = [
    { panels: [gainPanel], height: 290 },
    { panels: [turnPanel], height: 170 },
  ];
  return figure(document, { title, subtitle, legend, rows });
}
