// Runs to look at on a first visit. They are simulated, so that the lab ships nobody's demo.

import { createPlayer, type Frame, makeRun, startAt, step, vq3 } from 'wishdir';
import { Bot, type Human, techniques } from 'wishdir/strafe';
import type { NamedRun } from '../../shell/shared-runs.ts';
import { courses } from '../play/courses/index.ts';
import { traitsOf } from '../play/traits.ts';

const MOST_TICKS = 2500;
const VEER = 15;
/** Looking a little down shows the floor going by. */
const PITCH = 8;

interface Habits {
  readonly human: Human;
  /** For each hop in turn: the ticks spent on the ground before it, and those for which jump stays down after it. */
  readonly late: readonly number[];
  readonly held: readonly number[];
}

const LEARNER: Habits = {
  human: { maxTurn: 400, aimError: 0.1, seed: 7 },
  late: [0, 0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 0],
  held: [12, 45, 70, 20, 80],
};
const VETERAN: Habits = { human: { maxTurn: 900, aimError: 0.1, seed: 3 }, late: [0], held: [4] };

function simulate(name: string, { human, late, held }: Habits): NamedRun {
  const scenery = courses.field.build(traitsOf(vq3));
  const { world } = scenery;
  const start = startAt(vq3, world.spawns[0]);
  const player = createPlayer(vq3, start);
  const technique = { ...techniques['full-beat'] };
  const bot = new Bot(technique, { human, veer: VEER });
  const frames: Frame[] = [];
  let [hops, onGround, inAir] = [0, 0, 0];
  while (!player.progress.finished && frames.length < MOST_TICKS) {
    technique.jump = hops > 0 && inAir <= held[hops % held.length] ? 'hold' : 'tap';
    const cmd = { ...bot.command(player, world), pitch: PITCH };
    if (player.onGround && hops > 0) cmd.jump = onGround > late[hops % late.length];
    step(player, cmd, world);
    frames.push({ cmd });
    if (player.events.jumped) hops++;
    [onGround, inAir] = player.onGround ? [onGround + 1, 0] : [0, inAir + 1];
  }
  return { name, scenery, run: makeRun({ game: vq3, world, start, frames }) };
}

export const EXAMPLE = 'Example: a learner on the open field';

export const learnerRun = (): NamedRun => simulate(EXAMPLE, LEARNER);
export const veteranRun = (): NamedRun => simulate('Example: a veteran', VETERAN);
