import { QUAKE3_GAP } from '../../collision/trace.ts';
import { ANGLE_STEP } from '../../math/view.ts';
import type { Mechanics } from '../../movement/game.ts';
import { IdTech3Player } from './player.ts';
import type { IdTech3Rules, Tuning } from './rules.ts';
import { STEP_HEIGHT } from './step-slide.ts';
import { PROBE_DEPTH } from './survey.ts';
import { IdTech3Trace } from './trace.ts';

export function idTech3Mechanics(rules: IdTech3Rules, tuning: Tuning): Mechanics {
  return {
    standingHull: rules.standingHull,
    crouchedHull: rules.crouchedHull,
    gravity: tuning.gravity,
    runSpeed: tuning.speed,
    stepHeight: STEP_HEIGHT,
    gap: QUAKE3_GAP,
    hover: PROBE_DEPTH,
    snap: tuning.snap,
    angleStep: ANGLE_STEP,
    fovSpansScreen: true,
    newPlayer: (game) => new IdTech3Player(game, rules, tuning),
    newTrace: () => new IdTech3Trace(),
  };
}
