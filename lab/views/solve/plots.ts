import { barX, dot, line, rect, ruleX, ruleY } from '@observablehq/plot';
import type { Command, Run } from 'wishdir';
import { colours, figure, type Panel } from 'wishdir/report';
import type { JumpFigures } from 'wishdir/solver';
import { wrapDegrees } from 'wishdir/strafe';
import { statesOf } from './solution.ts';
import type { Finding } from './worker.ts';

const KEYS: Readonly<Record<string, (command: Command) => boolean | undefined>> = {
  forward: ({ forward = 0 }) => forward > 0,
  back: ({ forward = 0 }) => forward < 0,
  left: ({ right = 0 }) => right < 0,
  right: ({ right = 0 }) => right > 0,
  jump: ({ jump }) => jump,
  crouch: ({ crouch }) => crouch,
  walk: ({ walk }) => walk,
};
const LANE_PIXELS = 20;
/** Units of floor that are drawn before the take-off and after the landing, and under them. */
const [MARGIN, THICKNESS] = [48, 16];

export const keysOf = (command: Command): string[] => Object.keys(KEYS).filter((key) => KEYS[key](command));

const axis = (label: string | null, more: object = {}): Panel['x'] => ({ label, labelArrow: false, ...more });

/** The feet from the side, over the floor or the two blocks. */
export function jumpPlot(run: Run, { takeoff }: JumpFigures, { width }: Finding, height: number): SVGElement {
  const { standingHull, crouchedHull } = run.game;
  const flight = statesOf(run).slice(takeoff);
  const [first, last] = [flight[0].origin, flight[flight.length - 1].origin];
  const [dx, dy] = [last[0] - first[0], last[1] - first[1]];
  const feet = flight.map(({ origin: [x, y, z], crouched }) => ({
    // A gap lies along x, but a long jump may go in any direction.
    x: typeof width === 'number' ? x : ((x - first[0]) * dx + (y - first[1]) * dy) / (Math.hypot(dx, dy) || 1),
    z: z + (crouched ? crouchedHull : standingHull).mins[2],
  }));
  const ends = [feet[0], feet[feet.length - 1]];
  const [from, to] = [Math.min(0, ends[0].x) - MARGIN, ends[1].x + MARGIN];
  const bottom = Math.min(0, height) - THICKNESS;
  const floors =
    typeof width === 'number'
      ? [
          [from, 0, 0],
          [width, to, height],
        ]
      : [[from, to, 0]];
  const half = standingHull.maxs[0];
  const panel: Panel = {
    x: axis('units along', { domain: [from, to] }),
    y: axis('units up', { nice: true }),
    marks: [
      rect(floors, { x1: '0', x2: '1', y1: bottom, y2: '2', fill: colours.rule }),
      line(feet, { x: 'x', y: 'z', stroke: colours.blue, strokeWidth: 2 }),
      ruleY(ends, {
        y: 'z',
        x1: ({ x }) => x - half,
        x2: ({ x }) => x + half,
        stroke: colours.vermilion,
        strokeWidth: 4,
      }),
    ],
  };
  const legend = [
    { label: 'the middle of the feet', colour: colours.blue },
    { label: "the player's width, at take-off and landing", colour: colours.vermilion },
  ];
  const subtitle = flight.some(({ crouched }) => crouched)
    ? 'A step in the line is a crouch, which lifts the feet.'
    : undefined;
  return figure(document, {
    title: 'The jump from the side',
    subtitle,
    legend,
    rows: [{ panels: [panel], height: 230 }],
  });
}

/** Speed, view and keys over one axis of ticks. */
export function inputsPlot(run: Run, jump: JumpFigures | undefined): SVGElement {
  const { commands } = run;
  const speeds = statesOf(run).map(({ velocity }, tick) => ({ tick, speed: Math.hypot(velocity[0], velocity[1]) }));
  const yaws = commands.map(({ yaw = 0 }, at) => ({ tick: at + 0.5, yaw: wrapDegrees(yaw) }));
  const held = commands.flatMap((command, tick) => keysOf(command).map((key) => ({ tick, key })));
  const lanes = Object.keys(KEYS).filter((lane) => held.some(({ key }) => key === lane));
  const x = axis(null, { domain: [0, commands.length] });
  const takeoff = ruleX(jump ? [jump.takeoff] : [], { stroke: colours.muted, strokeDasharray: '4 3' });
  const [marginLeft, marginBottom] = [60, 22];
  const speed: Panel = {
    x,
    y: axis('units/s', { nice: true }),
    marks: [line(speeds, { x: 'tick', y: 'speed', stroke: colours.blue, strokeWidth: 2 }), takeoff],
  };
  const view: Panel = {
    x,
    y: axis('yaw, degrees', { nice: true }),
    marks: [dot(yaws, { x: 'tick', y: 'yaw', r: 1.8, fill: colours.ink }), takeoff],
  };
  const keys: Panel = {
    x: { ...x, label: 'tick' },
    y: axis(null, { type: 'band', domain: lanes, tickSize: 0, padding: 0.25 }),
    marginTop: 6,
    marginBottom: 38,
    marks: [
      barX(held, { x1: 'tick', x2: ({ tick }) => tick + 1, y: 'key', fill: colours.sky, shapeRendering: 'crispEdges' }),
      takeoff,
    ],
  };
  const rows = [
    [speed, 170],
    [view, 170],
    [keys, 44 + LANE_PIXELS * lanes.length],
  ] as const;
  return figure(document, {
    title: 'Speed, angles and keys',
    subtitle: jump && 'The dashed line is the take-off.',
    rows: rows.map(([panel, height]) => ({ panels: [{ marginLeft, marginBottom, ...panel }], height })),
  });
}
