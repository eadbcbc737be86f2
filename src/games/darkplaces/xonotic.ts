import { defineGame, type Game } from '../../movement/game.ts';
import { darkPlacesMechanics } from './family.ts';
import { xonoticRules } from './rules.ts';
import { xonoticVariables } from './variables.ts';

/** Xonotic under its stock physics, `physicsX.cfg`. */
export const xonotic: Game = defineGame({
  name: 'xonotic',
  title: 'Xonotic',
  family: 'darkplaces',
  tickMsec: 15.625,
  checkedAgainst: "Xonotic's own server code running in DarkPlaces, bit for bit",
  variables: xonoticVariables,
  mechanics: (settings) => darkPlacesMechanics(xonoticRules, settings),
});
