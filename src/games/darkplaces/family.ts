import { ANGLE_STEP } from '../../math/view.ts';
import { deriveGame, type GameChanges } from '../../movement/derive.ts';
import type { Game, GameDefinition, Mechanics } from '../../movement/game.ts';
import { engineFit } from './fitted-brushes.ts';
import { legacyFit } from './legacy-fit.ts';
import { DarkPlacesPlayer } from './player.ts';
import { type DarkPlacesRules, xonoticRules } from './rules.ts';
import { darkPlacesSweep } from './tracer.ts';
import type { Tuning } from './tuning.ts';
import { tune, xonoticVariables } from './variables.ts';

const engineSweep = darkPlacesSweep(engineFit);
const legacySweep = darkPlacesSweep(legacyFit);

export function darkPlacesMechanics(rules: DarkPlacesRules, tuning: Tuning): Mechanics {
  return {
    standingHull: rules.standingHull,
    crouchedHull: rules.crouchedHull,
    gravity: tuning.gravity,
    runSpeed: tuning.maxSpeed,
    stepHeight: tuning.stepHeight,
    sweepRule: tuning.legacyBrushes ? legacySweep : engineSweep,
    snap: 'none',
    angleStep: ANGLE_STEP,
    newPlayer: (game) => new DarkPlacesPlayer(game, rules, tuning),
  };
}

/** A game of your own, from `xonotic`, `xonoticXdf` or another of this family. */
export function deriveDarkPlaces(parent: Game, changes: GameChanges<DarkPlacesRules>): Game {
  return deriveGame<DarkPlacesPlayer>('darkplaces', darkPlacesMechanics, parent, changes);
}

/** What every preset starts from. It is no game, so a bundle of one preset holds no other. */
export const stockXonotic: Omit<GameDefinition, 'name' | 'title'> = {
  family: 'darkplaces',
  tickMsec: 15.625,
  checkedAgainst: "Xonotic's own server code running in DarkPlaces, bit for bit",
  variables: xonoticVariables,
  limits: {},
  mechanics: (settings) => darkPlacesMechanics(xonoticRules, tune(settings)),
};
