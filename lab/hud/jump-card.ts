import { CAUSES, INTERRUPTIONS, type Interruption, type Jump, mainCause } from 'wishdir/analysis';
import { count, fixed, percent, signed } from 'wishdir/report';
import type { Hop, HudMode, JumpCard } from './data.ts';

/** From this efficiency on, a jump needs no advice. */
const FINE = 0.9;

function noteOn({ interruptions, efficiency, losses, possible }: Jump): string | undefined {
  // A lone tick on an edge is part of many an ordinary landing.
  const setApart = (Object.keys(interruptions) as Interruption[]).find(
    (kind) => kind !== 'ramp' || interruptions.ramp !== 1,
  );
  if (setApart !== undefined) return `Set apart: ${INTERRUPTIONS[setApart]}`;
  // Nobody can mend the luck of rounding.
  const cause = mainCause({ ...losses, side: 0 });
  return cause && (efficiency ?? 1) + losses.side / possible < FINE ? `Main fault: ${CAUSES[cause]}` : undefined;
}

export function jumpCard(jump: Jump, mode: HudMode): JumpCard {
  const { kz, takeoffSpeed, landingSpeed } = jump;
  const note = noteOn(jump);
  const title = `Jump ${jump.number}`;
  const gain = `${signed(landingSpeed - takeoffSpeed)} units/s`;
  const rows: [string, string][] = [
    ['speed', `${Math.round(takeoffSpeed)} → ${Math.round(landingSpeed)}`],
    ['efficiency', percent(jump.efficiency)],
  ];
  if (mode === 'beginner') return { title, headline: gain, rows, note };
  rows.push(['strafes', fixed(kz?.strafes.length ?? jump.strafes)], ['sync', percent(kz?.sync ?? jump.sync)]);
  if (kz === null) return { title, headline: gain, rows: [...rows, ['distance', jump.distance.toFixed(1)]], note };
  rows.push(['dead air', count(kz.deadAir, 'tick')], ['overlap', count(kz.overlap, 'tick')]);
  const kind = kz.tier === null ? kz.type : `${kz.type}, ${kz.tier}`;
  return { title: `${title}: ${kind}`, headline: `${kz.distance.toFixed(2)} units`, rows, note };
}

/** The timing of those jumps that followed a landing at once. */
export function hopsOf(jumps: readonly Jump[]): Hop[] {
  return jumps.flatMap(({ groundTicks, perfect }) => (groundTicks === null ? [] : [{ groundTicks, perfect }]));
}
