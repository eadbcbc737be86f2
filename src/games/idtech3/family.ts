import { ANGLE_STEP } from '../../math/view.ts';
import { type Mechanics, sweepMechanics } from '../../movement/game.ts';
import { IdTech3Player } from './player.ts';
import type { IdTech3Rules, Tuning } from './rules.ts';
import { STEP_HEIGHT } from './step-slide.ts';
import { quake3Sweep } from './tracer.ts';

export function idTech3Mechanics(rules: IdTech3Rules, tuning: Tuning): Mechanics {
  return {
    standingHull: rules.standingHull,
    crouchedHull: rules.crouchedHull,
    gravity: tuning.gravity,
    runSpeed: tuning.speed,
    stepHeight: STEP_HEIGHT,
    ...sweepMechanics(quake3Sweep),
    snap: tuning.snap,
    angleStep: ANGLE_STEP,
    fovSpansScreen: true,
    newPlayer: (game) => new IdTech3Player(game, rules, tuning),
  };
}
