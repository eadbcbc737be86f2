// `wishdir compare` for a terminal.

import { basename } from 'node:path';
import type { Game } from '../../movement/game.ts';
import type { SweepPoint, Titles } from '../../report/index.ts';
import { describeFrames } from '../../strafe/frames.ts';
import type { Trial, TrialOptions } from '../../strafe/trial.ts';
import type { GameOptions } from '../options.ts';
import { table } from '../table.ts';
import { paint, safe } from '../terminal.ts';

export function describeTrials(trials: readonly Trial[], titles: Titles, { distance }: TrialOptions): string {
  const byGame = groups(trials, ({ game }) => game);
  const hops = trials.some(({ hopSpeed }) => hopSpeed !== null);
  const result = ({ speed, seconds, finished }: Trial): string =>
    distance === undefined ? speed.toFixed(1) : finished ? seconds.toFixed(3) : '-';
  const rows = byGame.map((own) => {
    const hoppers = own.filter(({ hopSpeed }) => hopSpeed !== null);
    const best = (of: (trial: Trial) => number | null): string =>
      hoppers.length === 0 ? '-' : Math.max(...hoppers.map((trial) => of(trial) ?? 0)).toFixed(2);
    const extra = [best(({ startSpeed }) => startSpeed), best(({ hopSpeed }) => hopSpeed)];
    return [own[0].game, ...own.map(result), ...(hops ? extra : [])];
  });
  const head = ['game', ...byGame[0].map(({ technique }) => technique), ...(hops ? ['start', 'last hop'] : [])];
  const stuck = byGame.filter((own) => own.every(({ topSpeed }) => topSpeed === 0)).map(([{ game }]) => game);
  const notes = [
    'Speeds are in units/s.',
    hops && 'start: the best speed on the ground, from a circle jump or prestrafe.',
    hops && 'last hop: the best speed at the last take-off, after any limit on hops.',
    trials.some(({ finished }) => !finished) && '-: the distance was not reached in time; raise --seconds.',
    stuck.length > 0 &&
      `In ${stuck.join(', ')} the keys do not accelerate you on this ground, so a player at rest stays there.`,
  ];
  return [heading(titles), table(head, rows), paint('dim', notes.filter(Boolean).join('\n'))].join('\n\n');
}

export function describeSweep(points: readonly SweepPoint[], titles: Titles): string {
  const byLength = groups(points, ({ msec }) => msec);
  const matrix = (title: string, technique: string, cell: (point: SweepPoint) => string): string => {
    const chosen = (point: SweepPoint): boolean => point.technique === technique;
    const head = ['ms', 'fps', ...byLength[0].filter(chosen).map(({ game }) => game)];
    const rows = byLength.map((own) => [own[0].msec, Math.round(1000 / own[0].msec), ...own.filter(chosen).map(cell)]);
    return `${title}\n${table(head, rows)}`;
  };
  const names = groups(points, ({ technique }) => technique).map(([{ technique }]) => technique);
  return [
    heading(titles),
    matrix('Jump height in units', names[0], ({ jumpHeight }) => jumpHeight.toFixed(2)),
    ...names.map((name) => matrix(`Speed in units/s, ${name}`, name, ({ speed }) => speed.toFixed(1))),
  ].join('\n\n');
}

/** The configs and settings that a result depends on. With a frame length, `pmove_fixed` is always among them. */
export function settingsShown({ cfg = [], set = [] }: GameOptions, games: Game[], hasFrameLength: boolean): string[] {
  const frames = hasFrameLength ? describeFrames(...games) : '';
  const others = set.filter(([name]) => !frames.includes(name.toLowerCase()));
  const changes = others.map(([name, value]) => `${name} ${value.trim()}`);
  return [...cfg.map((file) => basename(file)), ...changes, frames].filter(Boolean);
}

function heading({ title, subtitle = '' }: Titles): string {
  return `${paint('bold', title)}\n${safe(subtitle)}`;
}

function groups<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}
