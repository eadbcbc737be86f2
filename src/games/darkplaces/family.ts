import { ANGLE_STEP } from '../../math/view.ts';
import { type Mechanics, sweepMechanics } from '../../movement/game.ts';
import type { Settings } from '../../movement/settings.ts';
import { engineFit } from './fitted-brushes.ts';
import { legacyFit } from './legacy-fit.ts';
import { DarkPlacesPlayer } from './player.ts';
import type { DarkPlacesRules } from './rules.ts';
import { darkPlacesSweep } from './tracer.ts';
import { tune } from './tuning.ts';
import type { XonoticVariable } from './variables.ts';

const engineSweep = darkPlacesSweep(engineFit);
const legacySweep = darkPlacesSweep(legacyFit);

export function darkPlacesMechanics(rules: DarkPlacesRules, settings: Settings<XonoticVariable>): Mechanics {
  const tuning = tune(settings);
  return {
    standingHull: rules.standingHull,
    crouchedHull: rules.crouchedHull,
    gravity: tuning.gravity,
    runSpeed: tuning.maxSpeed,
    stepHeight: tuning.stepHeight,
    ...sweepMechanics(settings.legacy_brushes ? legacySweep : engineSweep),
    snap: 'none',
    angleStep: ANGLE_STEP,
    newPlayer: (game) => new DarkPlacesPlayer(game, rules, tuning),
  };
}
